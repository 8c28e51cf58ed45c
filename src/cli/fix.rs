//! `check --fix`.

use std::path::PathBuf;

use super::{Outcome, Status, output};
use crate::analysis::fix::fix_all;
use crate::text::number::counted;
use crate::text::{lines, words};
use crate::workspace::{self, Target, disk};

/// Writes the safe fixes to the files that the paths cover. The check then reads them afresh.
pub fn run(paths: &[PathBuf]) -> Outcome {
    let (mut status, mut changed_lines, mut files) = (Status::Fine, 0, 0);
    for loaded in workspace::targets(paths)?.into_iter().map(Target::load) {
        let (target, before) = (&loaded.target, loaded.analysis.project.sources());
        let is_covered = |file: u32| target.covers(&before[file as usize].path);
        let Some(after) = fix_all(&loaded.analysis, is_covered) else { continue };
        let pairs = before.iter().zip(&after.project.files);
        for (old, new) in pairs.filter(|(old, new)| old.text != new.text) {
            if let Err(error) = workspace::write_source(&target.root, old, &new.text) {
                output::error(&error);
                status = Status::Incomplete;
                continue;
            }
            let path = disk::shown(&target.root.folder.join(&*old.path));
            changed_lines += list_changes(&path, &old.text, &new.text);
            files += 1;
        }
    }
    let (changed_lines, files) = (counted(changed_lines, "line"), counted(files, "file"));
    output::note(&format!("Fixed {changed_lines} in {files}."));
    Ok(status)
}

/// Prints each line that differs, and counts them. Safe fixes add and remove no line.
fn list_changes(path: &str, old: &str, new: &str) -> usize {
    let shown = |line: &str| words::shortened(words::trim(line), 50);
    let pairs = lines(old).zip(lines(new)).map(|(was, is)| (was.of(old), is.of(new)));
    let mut count = 0;
    for (number, (was, is)) in (1..).zip(pairs).filter(|(_, (was, is))| was != is) {
        output::note(&format!("{path}:{number}: changed `{}` to `{}`", shown(was), shown(is)));
        count += 1;
    }
    count
}
