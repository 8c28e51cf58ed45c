//! A use case of a document: its lines as the text of a block, and whether that is a use case at all.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Line, Origin};
use super::names::{self, Name};
use super::sections::Section;
use super::write::keyword;
use crate::language::{BlockKind, Label, Language};
use crate::spec::{Block, NameKey, UseCase};
use crate::syntax::{Header, Lexer, NodeKind, StepLabel, is_placeholder, is_use_case_id};
use crate::text::Traced;

#[derive(Debug)]
pub struct Item {
    /// The block's text, which leads back to the document.
    pub text: Traced,
    pub block: Arc<Block>,
    pub has_picture: bool,
}

impl Item {
    /// The sections that are use cases.
    pub fn all(sections: &[Section], lines: &[Line], language: &'static Language) -> Vec<Self> {
        let judged: Vec<_> =
            sections.iter().filter_map(|it| Some((it, Self::new(it, lines, language)?))).collect();
        let family = |section: &Section| (section.parent, lines[section.lines.start].lexed.rank());
        let sure = judged.iter().filter(|(it, (item, verdict))| {
            *verdict == Verdict::UseCase
                && !it.is_declared
                && item.block.id().is_none()
                && item.use_case().main_label.is_some_and(|label| !label.is_empty())
                && item.use_case().actors.len() + item.use_case().branches.len() > 0
        });
        let families: FxHashSet<_> = sure.map(|(section, _)| family(section)).collect();
        let is_kept =
            |section, verdict| verdict == Verdict::UseCase || families.contains(&family(section));
        judged
            .into_iter()
            .filter_map(|(section, (item, verdict))| is_kept(section, verdict).then_some(item))
            .collect()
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
        let own = &lines[section.lines.clone()];
        let captions = picture_captions(own).start + section.lines.start
            ..picture_captions(own).end + section.lines.start;
        for (line, at) in own.iter().zip(section.lines.clone()) {
            if at > section.lines.start && leaves_table(&lines[at - 1], line, language) {
                text.push_ours(&format!("**{}:**\n", language.spelling(Label::Note)));
            }
            if !section.naming.contains(&at) {
                // A heading that a field has given another name is kept beside it.
                let is_old_title = at == section.lines.start && line.label().is_none();
                add_line(
                    &mut text,
                    line,
                    is_old_title || captions.contains(&at) && line.level().is_none(),
                );
            }
        }
        let has_picture = own
            .iter()
            .any(|line| line.origin == Origin::Picture || line.text.starts_with("@start"));
        let item = Self { block: Block::of_document(&text, language).into(), text, has_picture };
        let has_table_of_steps = own.iter().any(|line| line.origin == Origin::Steps);
        let evidence = Evidence {
            section,
            block: &item.block,
            use_case: item.block.use_case()?,
            language,
            has_picture,
            has_table_of_steps,
            is_right_under_heading: section
                .parent
                .is_some_and(|at| names::is_about_use_cases(lines[at].words())),
        };
        let verdict = evidence.verdict()?;
        Some((item, verdict))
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
    text
}

/// What follows a table of fields, such as "Table 3: Hire", is no part of its last field.
fn leaves_table(above: &Line, line: &Line, language: &Language) -> bool {
    let is_in_table = matches!(above.origin, Origin::Caption | Origin::Value)
        || above.origin == Origin::Row && above.indent > 0;
    let is_prose = line.origin == Origin::Text
        && line.level().is_none()
        && !line.is_item()
        && line.label().is_none();
    is_in_table && is_prose && !line.lexer(language).is_condition(line.lexed.text)
}

/// Where the main scenario is a picture, the sentence or two beside it are no steps.
fn picture_captions(lines: &[Line]) -> Range<usize> {
    let Some(label) = lines.iter().rposition(|line| line.label().is_some_and(Label::is_main))
    else {
        return 0..0;
    };
    let is_next_field = |line: &Line| {
        line.label().is_some()
            || line.level().is_some_and(|level| level <= lines[label].lexed.rank())
    };
    let flow = &lines[label + 1..];
    let flow = &flow[..flow.iter().position(is_next_field).unwrap_or(flow.len())];
    let prose = || flow.iter().filter(|line| !line.is_aside() && !line.stands_out());
    let is_picture = flow.iter().any(|line| line.origin == Origin::Picture)
        && prose().count() <= 2
        && !prose().any(Line::is_item);
    label + 1..label + 1 + if is_picture { flow.len() } else { 0 }
}

/// A document's `Size` or `Share` is not ours, and must not change a figure.
fn add_line(text: &mut Traced, line: &Line, is_remark: bool) {
    let is_kept_out = is_remark || line.is_aside() || line.label().is_some_and(Label::sets_figure);
    if !line.wrapped && !line.is_item() && !is_kept_out {
        text.push_ours("\n");
    }
    const WIDEST: usize = 200;
    text.push_ours(&" ".repeat((line.indent as usize).min(WIDEST)));
    text.push_ours(match line.origin {
        Origin::Picture => "// [picture] ",
        _ if is_kept_out && !line.lexed.is_comment => "// ",
        _ => "",
    });
    text.push_from(&line.text, &line.text);
    text.push_ours("\n");
}

/// Contents lists, empty templates and the steps of a how-to all have some marks of a use case.
struct Evidence<'a> {
    section: &'a Section,
    block: &'a Block,
    use_case: &'a UseCase,
    language: &'a Language,
    has_picture: bool,
    has_table_of_steps: bool,
    /// Whether the heading right above its title is one such as "Use cases".
    is_right_under_heading: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    UseCase,
    /// A title and a paragraph, which is a use case where the titles beside it are.
    Brief,
}

impl Evidence<'_> {
    fn verdict(&self) -> Option<Verdict> {
        let about = [self.language.document.about, crate::language::ENGLISH.document.about];
        let is_about = |phrases| {
            crate::text::words::find_phrases(self.block.title(), phrases)
                .any(|it| it.end as usize == self.block.title().len())
        };
        let is_brief = self.section.is_listed
            && self.section.stands_out
            && self.is_described()
            && !names::is_about_use_cases(self.block.title())
            && !about.into_iter().any(is_about);
        let has_description = self.labels().any(|label| label == Label::Description);
        match self.is_use_case() || is_brief && has_description && self.is_right_under_heading {
            true => Some(Verdict::UseCase),
            false => is_brief.then_some(Verdict::Brief),
        }
    }

    fn is_use_case(&self) -> bool {
        let is_template =
            is_placeholder(self.block.title()) && self.use_case.main.steps().next().is_none();
        match self.use_case.main.steps().next() {
            _ if is_template => false,
            Some(_) => self.is_declared() || self.has_flow_of_use_case(),
            None if self.is_declared() => {
                self.marks() > 0 || self.is_described() || self.is_pictured()
            }
            None => {
                self.is_pictured() && self.marks() > 0
                    || self.marks() >= 2 && (self.names_main() || !self.use_case.actors.is_empty())
            }
        }
    }

    fn is_declared(&self) -> bool {
        self.section.is_declared || self.block.id().is_some_and(is_use_case_id)
    }

    /// How many it has of actors, preconditions, postconditions and branches.
    fn marks(&self) -> usize {
        let use_case = self.use_case;
        let has_actors =
            use_case.actors.iter().any(|&name| !is_placeholder(self.block.slice(name)));
        let marks = [
            has_actors,
            !use_case.preconditions.is_empty(),
            !use_case.postconditions.is_empty(),
            !use_case.branches.is_empty(),
        ];
        marks.into_iter().filter(|&mark| mark).count()
    }

    fn labels(&self) -> impl Iterator<Item = Label> {
        self.block.tree.fields().filter(|(_, field)| !field.label.is_empty()).filter_map(
            |(_, field)| match field.kind {
                NodeKind::Field(label) => Some(label),
                _ => None,
            },
        )
    }

    fn names_main(&self) -> bool {
        self.has_table_of_steps || self.labels().any(|label| label == Label::MainScenario)
    }

    fn is_pictured(&self) -> bool {
        self.has_picture && self.names_main()
    }

    /// A paragraph under a title is a brief use case, while an entry of a list only names one.
    fn is_described(&self) -> bool {
        let tree = &self.block.tree;
        let says_something = |text: crate::text::Span| {
            !self.language.is_nothing(tree.slice(text)) && !is_placeholder(tree.slice(text))
        };
        let has_text = tree.nodes.iter().any(|node| says_something(node.text));
        let is_named = !tree.id.is_empty() || !tree.title.is_empty();
        has_text && is_named && (self.section.stands_out || self.labels().next().is_some())
    }

    fn has_flow_of_use_case(&self) -> bool {
        let lexer = Lexer {
            source: &self.block.tree.text,
            kind: BlockKind::UseCase,
            language: self.language,
        };
        let mut steps = self.use_case.main.steps();
        let is_numbered = self
            .use_case
            .main
            .entries
            .first()
            .is_some_and(|step| StepLabel(lexer.slice(step.label)).number().is_some());
        let by_actor = steps.any(|step| {
            lexer.is_about(step.text, &[])
                || lexer.has_verb(step.text, self.language.document.actor_verbs)
        });
        let names_user = self.use_case.main.steps().any(|step| lexer.is_about(step.text, &[]));
        let has_label = self.labels().any(Label::is_main);
        let is_likely = !self.use_case.actors.is_empty()
            || self.marks() >= 2
            || self.section.is_listed && (by_actor && (is_numbered || names_user) || has_label)
            || has_label && !self.use_case.branches.is_empty();
        self.names_main() && (self.marks() > 0 || by_actor || is_numbered)
            || is_likely && (has_label || !names::is_about_use_cases(self.block.title()))
    }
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
        let full = summary.and_then(|it| keys(it).map(|key| places[&key]).find(|&full| full != at));
        if let Some([summary, Some(full)]) =
            full.and_then(|full| all.get_disjoint_mut([at, full]).ok())
        {
            summary.take().inspect(|summary| full.absorb(summary, language));
        }
    }
    all.into_iter().flatten().collect()
}
