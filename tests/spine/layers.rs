//! Imports point down the list of modules in `src/lib.rs`, and only the top layers do I/O.

use std::fs;
use std::path::Path;

/// Each layer's name, with the path and the code of each of its files.
fn sources() -> Vec<(String, Vec<(String, String)>)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files_of = |layer: &str| {
        let paths = ignore::Walk::new(src.join(layer)).map(|entry| entry.unwrap().into_path());
        let read = |path: std::path::PathBuf| {
            (path.display().to_string(), fs::read_to_string(&path).unwrap())
        };
        paths
            .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
            .map(read)
            .collect()
    };
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    let layers = lib.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    layers.map(|layer| (layer.to_owned(), files_of(layer))).collect()
}

#[test]
fn imports_point_down() {
    let layers = sources();
    assert!(layers.len() > 10);
    for (depth, (_, files)) in layers.iter().enumerate() {
        for (path, code) in files {
            assert!(
                !code.contains("use crate::{"),
                "{path}: import one layer a line, so that this test can read it"
            );
            for (above, _) in &layers[..depth] {
                assert!(
                    !code.contains(&format!("crate::{above}::")),
                    "{path} imports from {above}"
                );
            }
        }
    }
}

#[test]
fn only_the_top_layers_do_input_and_output() {
    let inner = sources()
        .into_iter()
        .filter(|(layer, _)| !["cli", "server", "workspace"].contains(&layer.as_str()));
    for (path, code) in inner.flat_map(|(_, files)| files) {
        for call in ["std::fs", "std::process", "std::env", "println!"] {
            assert!(!code.contains(call), "{path} uses {call}");
        }
    }
}
