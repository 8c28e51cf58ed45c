use crate::language::{Label, english};
use crate::lint::{BlockView, Check, Findings, Rule};
use crate::syntax::{Node, NodeKind};
use crate::text::{Severity, Span, words};

pub static RULE: Rule = Rule {
    name: "placeholder-text",
    severity: Some(Severity::Warning),
    summary: "Text such as `TBD` or `<actor name>` still waits to be written.",
    help: "The figures count what is written, so they are probably too low. Write the text, or \
           move the question to `Open issues:` or a comment, which are not checked.",
    check: Check::Block(check),
};

fn check(view: &BlockView, findings: &mut Findings) {
    let mut report = |span| {
        findings.add_about(view, span, "is a placeholder; write the real text");
    };
    for (span, node) in view.cues(english::PLACEHOLDERS) {
        if is_placeholder(view, span, node) && !node.is_some_and(|node| is_note(view, node)) {
            report(span);
        }
    }
    let texts = view.tree.nodes.iter().map(|node| node.text).chain([view.tree.title]);
    texts.filter(|&text| is_template(view.tree.slice(text))).for_each(report);
}

/// A product may have a todo list, and a price may have to be determined by the system.
fn is_placeholder(view: &BlockView, span: Span, node: Option<&Node>) -> bool {
    let (found, rest) = (view.tree.slice(span), &view.tree.text[span.end as usize..]);
    let is_alone = node.is_some_and(|node| node.text.len() <= span.len() + 3);
    let is_among = |text, phrases| words::strip_phrase(text, phrases).is_some();
    if is_alone || is_among(found, english::SURE_PLACEHOLDERS) {
        true
    } else if is_among(found, english::SHORT_PLACEHOLDERS) {
        !found.contains(char::is_lowercase)
            && !is_among(rest.trim_start_matches(' '), english::AFTER_TODO)
    } else {
        view.tree.text[..span.start as usize].ends_with(['(', '['])
    }
}

fn is_note(view: &BlockView, node: &Node) -> bool {
    let field = node.parent.map_or(node, |parent| &view.tree.nodes[parent as usize]);
    let label = view.tree.slice(field.label);
    field.kind == NodeKind::Field(Label::Note)
        && words::strip_phrase(label, english::OPEN_NOTES).is_some()
}

/// `<name of the actor>`, `[Describe the goal]`, `???`; but not `<<include>>` or a link.
fn is_template(text: &str) -> bool {
    match text.as_bytes() {
        [b'<', first, .., b'>'] => {
            first.is_ascii_alphabetic() && !text[1..].contains(['<', '=', '/'])
        }
        [b'[', .., b']'] => words::strip_phrase(&text[1..], english::PROMPTS).is_some(),
        [b'?', b'?', ..] => true,
        _ => false,
    }
}

#[test]
fn placeholders_are_told_from_subject_matter() {
    RULE.assert_finds(
        "
Use case: <name of the goal>
          ^^^^^^^^^^^^^^^^^^
  // TODO: ask
  Steps:
    1. The user opens the TODO list and adds a todo.
    2. The system waits TBD days.
                        ^^^
  Open issues: TBD",
    );
}
