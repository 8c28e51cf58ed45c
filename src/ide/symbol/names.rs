//! Actors, entities and fields in a block's text.

use super::{Occurrence, Symbol, prose, untangle};
use crate::language::Language;
use crate::project::{BlockId, Placed, Project};
use crate::size::Doer;
use crate::spec::{Block, Meaning, Vocabulary};
use crate::text::{Span, words};

/// Whether two names are the same but for case and number.
pub fn is_same_name(one: &str, other: &str, language: &Language) -> bool {
    let rest = |found: Span| &one[found.end as usize..];
    opening(one, other, language).is_some_and(|found| words::words(rest(found)).next().is_none())
}

/// Where `name` stands at the start of `text`.
fn opening(text: &str, name: &str, language: &Language) -> Option<Span> {
    let mut said = words::words(text);
    words::words(name).try_fold(None, |found: Option<Span>, wanted| {
        let word = said.next().filter(|word| language.same_word(word.of(text), wanted.of(name)))?;
        let gap = found.map_or("", |found| &text[found.end as usize..word.start as usize]);
        (!gap.contains([',', ';', '.'])).then(|| Some(found.unwrap_or(word).to(word)))
    })?
}

/// In the order of the text. `undeclared` is an actor to look for, also where it is not listed.
pub fn names(project: &Project, id: BlockId, undeclared: Option<&str>) -> Vec<Occurrence> {
    let (placed, vocabulary) = (project.placed(id), project.vocabulary());
    let block = placed.block();
    let undeclared: Vec<&str> = placed.undeclared_actors().chain(undeclared).collect();
    let controls = control_phrases(block);
    let mut found = Vec::new();
    for text in prose(&block.tree).filter(|text| controls.binary_search(text).is_err()) {
        let mentions = vocabulary.mentions(&block.tree.text, text);
        found.extend(
            mentions.map(|it| Occurrence { span: it.span, symbol: Symbol::Name(it.meaning) }),
        );
        for name in &undeclared {
            let spans = find(block, text, name, project.context.language());
            found.extend(
                spans.map(|span| Occurrence { span, symbol: Symbol::Undeclared(name.to_string()) }),
            );
        }
    }
    found.extend(short_names(placed, vocabulary));
    untangle(&mut found);
    let system = Symbol::Name(Meaning { system: true, ..Meaning::default() });
    found.retain(|occurrence| occurrence.symbol != system);
    found
}

/// "Resume at step 3" does not name an entity called Step.
fn control_phrases(block: &Block) -> Vec<Span> {
    let flows = block.use_case().into_iter().flat_map(|use_case| use_case.flows());
    let entries = flows.flat_map(|flow| &flow.entries);
    let mut phrases: Vec<Span> = entries.filter(|entry| !entry.counts).map(|it| it.text).collect();
    phrases.sort_unstable();
    phrases
}

fn find<'a>(
    block: &'a Block,
    text: Span,
    name: &'a str,
    language: &'a Language,
) -> impl Iterator<Item = Span> + 'a {
    words::words(block.slice(text)).filter_map(move |word| {
        let start = text.start + word.start;
        Some(opening(block.slice(Span { start, ..text }), name, language)?.shifted(start))
    })
}

/// "The gateway answers" names the Payment gateway.
fn short_names<'a>(
    placed: &'a Placed,
    vocabulary: &'a Vocabulary,
) -> impl Iterator<Item = Occurrence> + 'a {
    let steps =
        placed.size().into_iter().flat_map(|size| size.steps.iter().map(move |step| (size, step)));
    steps.filter_map(|(size, step)| {
        let actor = match step.doer {
            Doer::Listed(index) => size.actors[index as usize].defined?,
            Doer::Unlisted(defined) => defined?,
            Doer::System => return None,
        };
        let is_short =
            vocabulary.actor_with_head(placed.block().slice(step.subject)) == Some(actor);
        let symbol = Symbol::Name(Meaning { actor: Some(actor), ..Meaning::default() });
        is_short.then_some(Occurrence { span: step.subject, symbol })
    })
}
