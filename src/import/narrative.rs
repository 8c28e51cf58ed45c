//! Finds the use case that is nothing but its story, told with no label and no numbers.

use super::line::Line;
use super::names;
use crate::language::{BlockKind, Language};
use crate::syntax::{Lexer, Mark, is_finished};
use crate::text::Span;

/// Whether the lines under a title tell what happens in turn, and do not just sum it up.
pub fn is_flow(lines: &[Line], language: &Language) -> bool {
    let told = || lines.iter().filter(|line| !line.is_aside());
    let is_marked = |line: &Line| line.is_item() || line.stands_out() || line.label().is_some();
    if told().any(|line| is_marked(line) || names::keyword(line.words()).is_some()) {
        return false;
    }
    let told: Vec<&Line> = told().collect();
    is_list(&told, language) || is_story(&told, language)
}

/// A step a line, with no stops: "Open the till / Count the coins".
fn is_list(lines: &[&Line], language: &Language) -> bool {
    let is_entry = |line: &&Line| {
        let words = line.words();
        words.starts_with(char::is_uppercase)
            && !is_finished(words)
            && !line
                .lexed
                .caption
                .is_some_and(|it| it.mark == Mark::Colon && it.is_short(&line.text))
    };
    let acts = |line: &&&Line| tells_step(&line.lexer(language), line.lexed.text);
    lines.len() > 1
        && lines.iter().all(is_entry)
        && 2 * lines.iter().filter(acts).count() >= lines.len()
}

/// Three sentences or more, in most of which somebody does something.
fn is_story(lines: &[&Line], language: &Language) -> bool {
    const FEWEST: usize = 3;
    let text = lines.iter().map(|line| line.words()).collect::<Vec<_>>().join(" ");
    let lexer = Lexer { source: &text, kind: BlockKind::UseCase, language };
    let sentences: Vec<Span> = lexer.sentences(Span::new(0, text.len())).collect();
    let steps = sentences.iter().filter(|&&it| tells_step(&lexer, it)).count();
    sentences.len() >= FEWEST && 2 * steps > sentences.len()
}

fn tells_step(lexer: &Lexer, text: Span) -> bool {
    let words = &lexer.language.document;
    let has_verb = lexer.has_verb(text, words.actor_verbs)
        || lexer.has_verb(text, words.system_verbs)
        || lexer.opens_with(text, words.commands);
    let has_doer = lexer.is_about_system(text) || lexer.is_about(text, &[]);
    let is_done = has_verb && !lexer.has_modal(text) || has_doer && lexer.is_action(text, &[]);
    is_done || lexer.opens_with(text, lexer.language.clauses)
}

#[test]
fn a_story_is_a_flow_and_a_summary_is_not() {
    use super::line::Origin;
    use crate::language::ENGLISH;
    use crate::text::Traced;
    for (text, expected) in [
        ("The rider scans a bicycle. The system unlocks it. The rider leaves.", true),
        ("Open the till\nCheck the coins\nLock up", true),
        ("Riders can hire bicycles. The system must be quick. Most rides are short.", false),
        ("The rider scans a bicycle and leaves.", false),
        ("Owner: Sales\nCheck: monthly", false),
    ] {
        let line = |it| Line::new(Traced::ours(it), Origin::Text, ENGLISH);
        assert_eq!(
            is_flow(&text.lines().map(line).collect::<Vec<_>>(), ENGLISH),
            expected,
            "{text}"
        );
    }
}
