//! `check --fix`.

use std::path::PathBuf;

use super::{Outcome, Status, output};
use crate::analysis::fix::fix_all;
use crate::text::number::counted;
use crate::workspace::{self, Target};

/// Writes the safe fixes to the files that the paths cover. The check then reads them afresh.
pub fn run(paths: &[PathBuf]) -> Outcome {
    let (mut status, mut problems, mut files) = (Status::Fine, 0, 0);
    for loaded in workspace::targets(paths)?.into_iter().map(Target::load) {
        let before = loaded.analysis.project.sources();
        let fixed =
            fix_all(&loaded.analysis, |file| loaded.target.covers(&before[file as usize].path));
        let Some(after) = fixed.analysis else { continue };
        problems += fixed.count;
        for (old, new) in
            before.iter().zip(&after.project.files).filter(|(old, new)| old.text != new.text)
        {
            match workspace::write_source(&loaded.target.root, old, &new.text) {
                Ok(()) => files += 1,
                Err(error) => {
                    output::error(&error);
                    status = Status::Incomplete;
                }
            }
        }
    }
    output::note(&match status {
        Status::Fine => {
            format!("Fixed {} in {}.", counted(problems, "problem"), counted(files, "file"))
        }
        _ => format!("Fixed {}, and could not write the rest.", counted(files, "file")),
    });
    Ok(status)
}
