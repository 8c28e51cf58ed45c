use crate::language::BlockKind;
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::syntax::{Line, Role};
use crate::text::words::COLONS;
use crate::text::{Edit, Fix, Severity, Span};

pub static RULE: Rule = Rule {
    name: "stray-text",
    severity: Some(Severity::Error),
    summary: "Text stands outside any block.",
    help: "Nothing above a file's first header is counted. Start a block above the text with `Use \
           case UC-1: Title`, `Work W-1: Title`, `Glossary:` or `Project:`, or make the text a \
           comment with `//`. This is an error when the text holds steps or known fields, and \
           otherwise a warning.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    if view.tree.kind != BlockKind::Preamble {
        return;
    }
    let end = view.misreading.headers.first().map_or(u32::MAX, |header| header.span.start);
    let is_stray = |line: &&Line| line.role == Role::Stray && line.content.start < end;
    let lines: Vec<Span> = view.tree.lines.iter().filter(is_stray).map(|it| it.content).collect();
    let Some(&first) = lines.first() else { return };
    let what = match lines.len() {
        1 => "this line is".to_owned(),
        count => format!("the {count} lines from here are"),
    };
    let message = format!(
        "{what} outside any block and not counted; put a header such as `Use case UC-1: Title` above, or start each line with `//`"
    );
    let counts = lines.iter().any(|&line| would_count(view, view.tree.slice(line)));
    findings.add_graded(!counts, first, message).fixes.push(Fix {
        title: "Make it a comment".to_owned(),
        edits: lines.iter().map(|line| Edit::new(Span::at(line.start), "// ")).collect(),
        safe: false,
    });
}

fn would_count(view: &BlockView, line: &str) -> bool {
    let head = line.split(COLONS).next().unwrap_or(line);
    let kinds = [BlockKind::UseCase, BlockKind::Project, BlockKind::Glossary];
    let mut labels = kinds.iter().filter_map(|&kind| view.language.label(head, kind));
    line.starts_with("1. ") || labels.any(super::changes_figures)
}

#[test]
fn a_run_of_lines_is_one_finding() {
    RULE.assert_finds(
        "
// A comment is fine.
Our requirements
^^^^^^^^^^^^^^^^
1. The user pays.
Use case: A",
    );
}
