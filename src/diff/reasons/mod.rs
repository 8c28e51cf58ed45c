//! Says what changed, in the analyst's words. Layout, numbering and order are no change.

mod fields;
mod flow;
mod glossary;
mod settings;

pub use glossary::of_glossary;
pub use settings::{Topic, of_settings};

use super::matching::Matching;
use crate::language::{Label, Language};
use crate::project::Counted;
use crate::size::{Origin, Size};
use crate::spec::{Block, UseCase};
use crate::syntax::NodeKind;
use crate::text::{Span, words};

pub struct Reasons {
    pub all: Vec<String>,
    /// Whether what is to be built changed, and not only its name or its plan.
    pub touches_work: bool,
}

pub fn of_item(before: &Counted, after: &Counted, language: &Language) -> Reasons {
    let (old, new) = (&*before.block, &*after.block);
    let mut all = Vec::new();
    if let (Some(one), Some(other)) = (Sized::of(before), Sized::of(after)) {
        all.extend(flow::changes(one, other));
        all.extend(conditions(one, other));
        all.extend(actors(one, other));
        if !all.is_empty() {
            all.extend(counts(one, other));
        }
    }
    let is_scope = |label| {
        matches!(
            label,
            Label::Includes
                | Label::Extends
                | Label::Share
                | Label::Size
                | Label::Transactions
                | Label::Effort
        )
    };
    all.extend(fields::changes(Some(old), Some(new), language, |label| {
        label.is_some_and(is_scope)
    }));
    let touches_work = !all.is_empty();
    let is_other = |label: Option<Label>| label.is_none_or(|it| !is_scope(it) && !is_counted(it));
    all.extend(fields::changes(Some(old), Some(new), language, is_other));
    if old.id_key != new.id_key {
        all.push(old.id().map_or("id added".to_owned(), |id| format!("was {id}")));
    }
    if gist(old.title()) != gist(new.title()) {
        all.push(format!("was titled {}", quoted(old.title())));
    }
    Reasons { all, touches_work }
}

/// The fields that are compared by what they mean.
fn is_counted(label: Label) -> bool {
    use Label::*;
    matches!(
        label,
        UseCaseId
            | UseCaseName
            | Actors
            | SecondaryActors
            | Preconditions
            | Postconditions
            | BusinessRules
            | MainScenario
            | Flow
            | Alternatives
            | Exceptions
            | Extensions
    )
}

#[derive(Clone, Copy)]
struct Sized<'a> {
    block: &'a Block,
    use_case: &'a UseCase,
    size: &'a Size,
}

impl<'a> Sized<'a> {
    fn of(counted: &'a Counted) -> Option<Self> {
        let block = &*counted.block;
        Some(Self { block, use_case: block.use_case()?, size: counted.size.as_ref()? })
    }

    fn texts(self, spans: &[Span]) -> Vec<String> {
        spans.iter().map(|&span| self.block.prose(span)).collect()
    }
}

/// A text without its case, spacing, bullets and the stops after its words.
fn gist(text: &str) -> String {
    let text = words::one_line(text).to_lowercase();
    let said = text.split(' ').filter(|word| !matches!(*word, "-" | "*" | "•"));
    said.map(|word| word.trim_end_matches(['.', ',', ';', ':', '。'])).collect()
}

/// All that a block says below its header.
pub fn body(block: &Block) -> String {
    let is_name = |kind| matches!(kind, NodeKind::Field(Label::UseCaseId | Label::UseCaseName));
    let nodes = block.tree.nodes.iter().filter(|node| !is_name(node.kind));
    nodes.map(|node| gist(block.slice(node.text))).collect()
}

fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    format!("\"{}\"", words::shortened(text.trim_end_matches(['.', '。', ':']), LONGEST))
}

/// The texts that only the first list has, and those that only the second has.
fn differences<'a>(before: &'a [String], after: &'a [String]) -> [Vec<&'a String>; 2] {
    let mut matching = Matching::new(before, after);
    matching.by(|text| Some(gist(text)));
    [matching.before, matching.after]
}

fn conditions(before: Sized, after: Sized) -> Vec<String> {
    let lists = |side: Sized| {
        let UseCase { preconditions, postconditions, business_rules, .. } = side.use_case;
        [preconditions, postconditions, business_rules].map(|spans| side.texts(spans))
    };
    let nouns = ["precondition", "postcondition", "business rule"];
    let mut reasons = Vec::new();
    for ((noun, old), new) in nouns.into_iter().zip(lists(before)).zip(lists(after)) {
        let [gone, come] = differences(&old, &new);
        let reworded = gone.len().min(come.len());
        let say = |what: &str, text: &str| format!("{noun} {} {what}", quoted(text));
        reasons.extend(come[..reworded].iter().map(|text| say("reworded", text)));
        reasons.extend(come[reworded..].iter().map(|text| say("added", text)));
        reasons.extend(gone[reworded..].iter().map(|text| say("removed", text)));
    }
    reasons
}

fn actors(before: Sized, after: Sized) -> Vec<String> {
    let [old, new] = [before, after].map(|side| {
        let names = side.size.actors.iter().map(|actor| actor.name);
        side.texts(&names.filter(|name| !name.is_empty()).collect::<Vec<_>>())
    });
    let [gone, come] = differences(&old, &new);
    let mut reasons: Vec<String> = come.iter().map(|name| format!("actor {name} added")).collect();
    reasons.extend(gone.iter().map(|name| format!("actor {name} removed")));
    if let (Some(was), Some(is)) = (old.first(), new.first())
        && reasons.is_empty()
        && gist(was) != gist(is)
    {
        reasons.push(format!("primary actor {was} -> {is}"));
    }
    reasons
}

/// What the new words do to the counts, where that is not plain from the words.
fn counts(before: Sized, after: Sized) -> Vec<String> {
    match (before.size.origin, after.size.origin) {
        (Origin::Assumed, Origin::Counted) => return vec!["now counted, not assumed".to_owned()],
        (Origin::Counted, Origin::Counted) => {}
        _ => return Vec::new(),
    }
    let named = |side: Sized| -> Vec<_> {
        let meaning = |it: &crate::spec::Mention| (it.meaning.entity, it.meaning.field);
        let mut found: Vec<_> =
            side.size.mentions.iter().map(|it| (meaning(it), it.span)).collect();
        found.retain(|(meaning, _)| *meaning != (None, None));
        found.sort();
        found.dedup_by_key(|(meaning, _)| *meaning);
        found
    };
    let mut matching = Matching::new(named(before), named(after));
    matching.by(|(meaning, _)| Some(meaning));
    let mut reasons = Vec::new();
    for (verb, side, found) in
        [("now names", after, matching.after), ("no longer names", before, matching.before)]
    {
        let names: Vec<String> = found.iter().map(|&(_, span)| side.block.prose(span)).collect();
        reasons.extend((!names.is_empty()).then(|| format!("{verb} {}", names.join(", "))));
    }
    let [old, new] = [before, after].map(|side| side.size.transactions);
    if old != new && after.use_case.transactions.is_none() {
        reasons.push(format!("transactions {old} -> {new}"));
    }
    reasons
}
