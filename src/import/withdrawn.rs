//! A use case whose title is struck out is withdrawn, with all that stands under it.
//!
//! The readers know where the section of a heading ends. That of a bold line or of a table's row is
//! known only here.

use super::line::{Line, Origin};
use super::sections::{self, Section};
use crate::language::{Label, Language};
use crate::syntax::{is_id, is_short};

pub fn set_aside(mut lines: Vec<Line>, language: &Language) -> Vec<Line> {
    if !lines.iter().any(|line| line.is_struck) {
        return lines;
    }
    let restored: Vec<Line> = (0..lines.len()).map(|at| restored(&lines, at, language)).collect();
    let sections = sections::find(&restored, "", language);
    let above = std::iter::once(None).chain(sections.iter().map(Some));
    for (section, above) in sections.iter().zip(above) {
        if has_struck_title(section, &lines) && is_use_case_of_its_own(section, above) {
            for line in lines[section.lines.clone()].iter_mut().filter(|line| !line.is_aside()) {
                *line = line.with_text(line.text.clone(), Origin::Aside, language);
            }
        }
    }
    lines
}

/// The line as it was before anything was struck out.
fn restored(lines: &[Line], at: usize, language: &Language) -> Line {
    let is_value = lines[..at].last().is_some_and(|above| above.origin == Origin::Caption);
    let (line, origin) = (&lines[at], if is_value { Origin::Value } else { Origin::Text });
    if line.is_struck { line.with_text(line.text.clone(), origin, language) } else { line.clone() }
}

/// In `Name | ~~Pay~~` and `Id | UC-3`, the labels and the id may be left standing.
fn has_struck_title(section: &Section, lines: &[Line]) -> bool {
    let naming = || section.naming.iter().map(|&at| &lines[at]);
    let may_stand = |line: &Line| line.origin == Origin::Caption || is_id(line.words());
    let last = section.naming.iter().rfind(|&&at| lines[at].is_struck);
    last.is_some_and(|&last| !lines.get(last + 1).is_some_and(is_new_title))
        && !section.name.title.is_empty()
        && naming().all(|line| line.is_struck || may_stand(line))
}

/// `Pay by card`, right under `~~Pay by cheque~~`.
fn is_new_title(line: &Line) -> bool {
    let is_part = line.label().is_some() || line.origin == Origin::Caption || line.is_item();
    !is_part && !line.is_aside() && is_short(line.words()) && !line.words().ends_with('.')
}

/// A struck remark between a title and its flow only looks like a title.
fn is_use_case_of_its_own(section: &Section, above: Option<&Section>) -> bool {
    let has_flow = |section: &Section| section.has(Label::is_main);
    section.is_declared || has_flow(section) && above.is_none_or(has_flow)
}

#[cfg(test)]
mod tests {
    use crate::import::{Document, Format};

    fn titles(text: &str) -> Vec<(String, usize)> {
        let document = Document::read(text.as_bytes(), Format::Markdown, "spec").unwrap();
        let items = document.items.iter();
        items.map(|it| (it.block.title().to_owned(), it.use_case().main.steps().count())).collect()
    }

    #[test]
    fn a_struck_title_takes_its_use_case_with_it() {
        const BODY: &str = "\n\nActor: Clerk\n\nMain flow:\n1. The Clerk asks.\n2. It answers.\n\n";
        let table = "| Use case name | TITLE |\n|-|-|\n| Actor | Clerk |\n\
                     | Main flow | 1. The Clerk asks.<br>2. It answers. |\n\n";
        for (form, struck) in [
            (format!("**Use case 7: TITLE**{BODY}"), "~~Hire~~"),
            (format!("**TITLE**{BODY}"), "~~Hire~~"),
            (format!("TITLE{BODY}"), "~~UC-2 Hire~~"),
            (table.to_owned(), "~~Hire~~"),
        ] {
            let with = |title| form.replace("TITLE", title);
            let text = [with("Pay"), with(struck), with("Return").replace('7', "8")].concat();
            assert_eq!(titles(&text), [("Pay".into(), 2), ("Return".into(), 2)], "{text}");
        }
    }

    #[test]
    fn a_struck_remark_or_an_old_title_takes_nothing() {
        let body = "\n\nActor: Clerk\n\nMain flow:\n1. The Clerk asks.";
        for head in ["## Pay\n\n~~Draft only~~", "~~Use case 1: Settle~~\n\n**Pay**"] {
            assert_eq!(titles(&format!("{head}{body}")), [("Pay".into(), 1)], "{head}");
        }
    }
}
