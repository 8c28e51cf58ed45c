//! A use case of a document: its lines as the text of a block.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::body;
use super::evidence::Evidence;
use super::line::{Line, Origin};
use super::names::Name;
use super::sections::Section;
use super::siblings::{Siblings, Verdict};
use super::write::keyword;
use crate::language::{BlockKind, Label, Language};
use crate::spec::{Block, NameKey, UseCase};
use crate::syntax::{Header, is_use_case_id};
use crate::text::Traced;

#[derive(Debug)]
pub struct Item {
    /// The block's text, which leads back to the document.
    pub text: Traced,
    pub block: Arc<Block>,
    pub has_picture: bool,
}

impl Item {
    /// The sections that are use cases, and the lines that each takes up.
    pub fn all(
        sections: &[Section],
        lines: &[Line],
        language: &'static Language,
    ) -> Vec<(Self, Range<usize>)> {
        let judge = |it: &Section| Some((Self::new(it, lines, language)?, it.lines.clone()));
        let judged: Vec<_> = sections.iter().filter_map(judge).collect();
        let siblings = Siblings::of(judged.iter().map(|((_, verdict), _)| verdict));
        let confirmed = judged.into_iter().filter(|((_, verdict), _)| siblings.confirm(verdict));
        confirmed.map(|((item, _), lines)| (item, lines)).collect()
    }

    /// A section that is known to be a use case.
    pub fn unjudged(
        section: &Section,
        lines: &[Line],
        language: &'static Language,
    ) -> Option<(Self, Range<usize>)> {
        Some((Self::new(section, lines, language)?.0, section.lines.clone()))
    }

    fn new(
        section: &Section,
        lines: &[Line],
        language: &'static Language,
    ) -> Option<(Self, Verdict)> {
        let is_named_so = section.is_declared || is_use_case_id(&section.name.id);
        if !is_named_so && !section.is_listed && !section.has(Label::is_core) {
            return None;
        }
        let mut text = header(&section.name, language);
        body::add_lines(&mut text, section, lines, language);
        let is_picture =
            |line: &Line| line.origin == Origin::Picture || line.text.starts_with("@start");
        let item =
            Self::of_text(text, lines[section.lines.clone()].iter().any(is_picture), language);
        let verdict = Evidence::of(&item, section, lines)?.verdict();
        Some((item, verdict))
    }

    fn of_text(mut text: Traced, has_picture: bool, language: &'static Language) -> Self {
        let mut block = Block::of_document(&text, language);
        // With one such field gone, a line under it may be the next.
        while let Some(kept) = body::without_figures(&text, &block) {
            (block, text) = (Block::of_document(&kept, language), kept);
        }
        Self { text, block: block.into(), has_picture }
    }

    pub fn use_case(&self) -> &UseCase {
        self.block.use_case().expect("an item is only made of a use case")
    }

    pub fn has_flow(&self) -> bool {
        self.use_case().main.steps().next().is_some()
    }

    /// The same use case under a name, where it had none.
    pub fn named(self, name: &Name, language: &'static Language) -> Self {
        let mut text = header(name, language);
        text.push_from(&self.text, &self.text[self.block.tree.lines[0].span.end as usize..]);
        Self { block: Block::of_document(&text, language).into(), text, ..self }
    }

    /// Takes in a summary of itself as comments, and the summary's actors if it has none.
    fn absorb(&mut self, summary: &Self, language: &'static Language) {
        for line in summary.block.tree.lines.iter().skip(1).filter(|line| !line.content.is_empty())
        {
            self.text.push_ours("// ");
            self.text.push_from(&summary.text, line.content.of(&summary.text));
            self.text.push_ours("\n");
        }
        let actors =
            if self.use_case().actors.is_empty() { &summary.use_case().actors[..] } else { &[] };
        for actor in actors {
            self.text.push_ours(&format!("# {}: ", language.spelling(Label::Actors)));
            self.text.push_from(&summary.text, actor.of(&summary.text));
            self.text.push_ours("\n");
        }
        self.block = Block::of_document(&self.text, language).into();
    }
}

fn header(name: &Name, language: &Language) -> Traced {
    let keyword = keyword(BlockKind::UseCase, language);
    let mut text = Traced::ours(&keyword);
    text.push_ours(if name.id.is_empty() { "" } else { " " });
    text.push_from(&name.id, &name.id);
    text.push_ours(": ");
    text.push_from(&name.title, &name.title);
    // A title such as "B2B order" would be read as an id and a title.
    if Header::parse(&text).is_none_or(|header| header.id != &*name.id) {
        text = Traced::ours(&format!("{}: ", language.spelling(Label::UseCaseName)));
        text.push_from(&name.id, &name.id);
        text.push_ours(if name.id.is_empty() { "" } else { " " });
        text.push_from(&name.title, &name.title);
    }
    text.push_ours("\n");
    if !name.summary.is_empty() {
        text.push_ours(&format!("{}: ", language.spelling(Label::Description)));
        text.push_from(&name.summary, &name.summary);
        text.push_ours("\n");
    }
    text
}

/// A document may sum a use case up in one chapter and spell it out in another.
pub fn merge_summaries(all: Vec<Item>, language: &'static Language) -> Vec<Item> {
    let keys = |item: &Item| {
        let title = Some(item.block.title()).filter(|title| !title.is_empty());
        [title.map(NameKey::of), item.block.id_key].into_iter().flatten()
    };
    let mut places: FxHashMap<NameKey, usize> = FxHashMap::default();
    // The fullest account of each is the one that is kept.
    for (at, item) in
        all.iter().enumerate().filter(|(_, it)| it.has_flow()).chain(all.iter().enumerate().rev())
    {
        keys(item).for_each(|key| _ = places.entry(key).or_insert(at));
    }
    let mut all: Vec<Option<Item>> = all.into_iter().map(Some).collect();
    for at in 0..all.len() {
        let summary =
            all[at].as_ref().filter(|it| !it.has_flow() && it.use_case().branches.is_empty());
        // Two stubs with one id and two titles are two use cases, and a slip.
        let tells_more = |summary: &Item, full: &Item| {
            full.has_flow()
                || summary.block.title().is_empty()
                || NameKey::of(summary.block.title()) == NameKey::of(full.block.title())
        };
        let full = summary.and_then(|it| {
            keys(it).map(|key| places[&key]).find(|&full| {
                full != at && all[full].as_ref().is_some_and(|full| tells_more(it, full))
            })
        });
        if let Some([summary, Some(full)]) =
            full.and_then(|full| all.get_disjoint_mut([at, full]).ok())
        {
            summary.take().inspect(|summary| full.absorb(summary, language));
        }
    }
    all.into_iter().flatten().collect()
}
