//! Lines that were read as something other than what their author meant. They are found before any
//! rule runs, so that each costs one diagnostic and what follows from it stays quiet.

use std::sync::LazyLock;

use crate::language::{BlockKind, LANGUAGES, Label, Language, english};
use crate::spec::{Block, Cause, NameKey};
use crate::syntax::{Control, Header, Line, NodeKind, Role, Tree, is_id};
use crate::text::words::COLONS;
use crate::text::{Diagnostic, Edit, Span, closest, words};

#[derive(Default)]
pub struct Misreading {
    pub headers: Vec<LostHeader>,
    pub labels: Vec<MisspeltLabel>,
    /// Whether steps or branches are missing from the use case, or are another's.
    pub affects_flows: bool,
    /// The text that is reported through one of those lines.
    hidden: Vec<Span>,
}

/// A line that was meant to start a block.
pub struct LostHeader {
    pub span: Span,
    pub id: Option<NameKey>,
    /// The line as it should be.
    pub mended: String,
    pub edit: Edit,
    pub is_certain: bool,
}

pub struct MisspeltLabel {
    pub span: Span,
    pub label: Label,
    pub spelling: &'static str,
    pub is_certain: bool,
    /// Whether the field was recognised all the same.
    pub is_read: bool,
}

impl Misreading {
    pub fn of(block: &Block, language: &'static Language) -> Self {
        let tree = &block.tree;
        let mut found = Self::default();
        let mut mains = None;
        for (at, line) in
            tree.lines.iter().enumerate().filter(|(_, it)| is_unmarked(tree, it, language))
        {
            let header = misspelt_header(tree, at).or_else(|| {
                let mended = malformed_header(tree, at, language)?;
                let mains = mains.get_or_insert_with(|| main_labels(tree, language));
                found.starts_another_flow(tree, mains, line.span.start).then_some(mended)
            });
            // A document has no `Glossary:` or `Project:` to misspell.
            let starts_use_case = |it: &LostHeader| {
                Header::parse(&it.mended).is_some_and(|it| it.kind == BlockKind::UseCase)
            };
            match header.filter(|it| !block.is_from_document || starts_use_case(it)) {
                Some(header) => found.headers.push(header),
                None if found.headers.is_empty() => {
                    found.labels.extend(misspelt_label(tree, at, language))
                }
                None => {}
            }
        }
        found.add_consequences(block);
        found
    }

    /// Whether a main scenario follows, which cannot be that of the block above.
    fn starts_another_flow(&self, tree: &Tree, mains: &[u32], offset: u32) -> bool {
        let above = mains.partition_point(|&main| main < offset);
        let has_its_own = match self.headers.last() {
            Some(header) => above > 0 && mains[above - 1] > header.span.start,
            None => above > 0 || tree.kind != BlockKind::UseCase,
        };
        has_its_own && above < mains.len()
    }

    fn add_consequences(&mut self, block: &Block) {
        let tree = &block.tree;
        let is_flow = |label: Label| {
            label.holds_branches() || matches!(label, Label::MainScenario | Label::Flow)
        };
        let has_two_mains = block.problems.iter().any(|it| it.cause == Cause::SecondMainScenario);
        self.affects_flows = has_two_mains
            || !self.headers.is_empty()
            || self.labels.iter().any(|slip| is_flow(slip.label) && !slip.is_read);
        // The details of a misspelt glossary entry fall to the entry above it.
        let is_entry = |label| matches!(label, Label::Actors | Label::Entity);
        let lost = |slip: &&MisspeltLabel| tree.kind == BlockKind::Glossary && is_entry(slip.label);
        let end = tree.text.len() as u32;
        for slip in self.labels.iter().filter(lost) {
            let next = block.entries().partition_point(|entry| entry.name.start < slip.span.start);
            let end = block.entries().get(next).map_or(end, |entry| entry.name.start);
            self.hidden.push(Span { start: slip.span.start, end });
        }
        self.hidden.extend(self.headers.first().map(|it| Span { start: it.span.start, end }));
    }

    /// Whether a finding only follows from a line that is reported itself.
    pub fn explains(&self, finding: &Diagnostic) -> bool {
        let above = self.hidden.partition_point(|hidden| hidden.start <= finding.span.start);
        self.hidden[..above].last().is_some_and(|hidden| finding.span.start < hidden.end)
            && !matches!(finding.rule, "malformed-header" | "misspelt-label")
    }

    pub fn has_misspelt(&self, label: Label) -> bool {
        self.labels.iter().any(|slip| slip.label == label)
    }

    pub fn is_misspelt(&self, label: Span) -> bool {
        self.labels.binary_search_by_key(&label.start, |slip| slip.span.start).is_ok()
    }
}

/// Whether a line opens with neither a known label, nor a bullet, nor a step's label.
fn is_unmarked(tree: &Tree, line: &Line, language: &Language) -> bool {
    match line.role {
        Role::Stray | Role::Aside | Role::Continues(_) => true,
        Role::Starts(node) => {
            let node = &tree.nodes[node as usize];
            match node.kind {
                NodeKind::UnknownField | NodeKind::Pair => true,
                NodeKind::Field(label) if label.is_core() => {
                    !is_usual(tree.slice(node.label), label, language)
                }
                _ => {
                    node.text.start == line.content.start
                        || tree.slice(line.content).starts_with("UC")
                }
            }
        }
        Role::Header | Role::Blank | Role::Comment => false,
    }
}

fn is_usual(written: &str, label: Label, language: &Language) -> bool {
    written.is_empty() || language.spellings(label).any(|spelling| spelling == written)
}

fn keywords() -> impl Iterator<Item = &'static str> {
    let headers = LANGUAGES.iter().flat_map(|language| language.headers);
    headers.flat_map(|(_, phrases)| phrases.iter().copied())
}

fn lost_header(tree: &Tree, line: Span, edit: Edit, is_certain: bool) -> Option<LostHeader> {
    let before = Span { start: line.start, end: edit.span.start };
    let after = Span { start: edit.span.end, end: line.end };
    let mended = [tree.slice(before), &edit.text, tree.slice(after)].concat();
    let id = Some(Header::parse(&mended)?.id).filter(|id| !id.is_empty()).map(NameKey::of);
    Some(LostHeader { span: line, id, mended, edit, is_certain })
}

/// `Use cse UC-4: Pay`, `Glosary:`
fn misspelt_header(tree: &Tree, at: usize) -> Option<LostHeader> {
    static KEYWORDS: LazyLock<Vec<Spelling>> =
        LazyLock::new(|| keywords().map(Spelling::new).collect());
    let line = tree.lines[at].content;
    let text = tree.slice(line);
    let head = text.split(COLONS).next().filter(|_| !text.starts_with(char::is_lowercase))?;
    let mut parts = head.split(words::is_space).take(5);
    let id = parts.find(|word| is_id(word) || word.eq_ignore_ascii_case("uc"));
    let written =
        words::trim(&head[..id.map_or(head.len(), |id| Span::locate(id, head).start as usize)]);
    let keyword = likely(written, KEYWORDS.iter())?;
    // "Projects:" and "Word:" are fields like any other.
    let is_word = keyword.len() <= 4 || written.to_lowercase().strip_suffix('s') == Some(keyword);
    if id.is_none() && is_word
        || keyword.len() <= 4 && id.is_some_and(|id| !id.starts_with(char::is_alphabetic))
    {
        return None;
    }
    let edit = Edit::new(Span::locate(written, &tree.text), words::capitalised(keyword));
    let is_certain = is_plain_slip(written, keyword) && stands_as_label(tree, at);
    lost_header(tree, line, edit, is_certain)
}

/// `## Use case 4: Pay`, `Use case Pay`, `Use case PAY: Pay a fine`, `UC-4: Pay`
fn malformed_header(tree: &Tree, at: usize, language: &Language) -> Option<LostHeader> {
    let line = tree.lines[at].content;
    let stands_apart = at == 0 || matches!(tree.lines[at - 1].role, Role::Blank | Role::Comment);
    if !stands_apart || Control::parse(&tree.text, line, language).is_some() {
        return None;
    }
    let text = tree.slice(line);
    let bare = text.trim_matches(|c| matches!(c, '#' | '*' | '_') || words::is_space(c));
    let &(_, phrases) = language.headers.iter().find(|(kind, _)| *kind == BlockKind::UseCase)?;
    let mended = match words::strip_phrase(bare, phrases) {
        _ if Header::parse(bare).is_some_and(|it| !it.may_be_entry) => bare.replace("**", ""),
        Some(rest) => format!("{}: {rest}", words::trim(&bare[..bare.len() - rest.len()])),
        None if bare.get(..2)?.eq_ignore_ascii_case("uc") && is_id(bare.split(' ').next()?) => {
            format!("Use case {bare}")
        }
        None => return None,
    };
    lost_header(tree, line, Edit::new(line, mended), false)
}

/// Where lines hold the label of a main scenario, whatever they were read as.
fn main_labels(tree: &Tree, language: &Language) -> Vec<u32> {
    let is_main = |line: &&Line| {
        let head = tree.slice(line.content).split(COLONS).next().unwrap_or_default();
        let label = language.label(head, BlockKind::UseCase);
        matches!(line.role, Role::Starts(_) | Role::Stray | Role::Continues(_))
            && matches!(label, Some(Label::MainScenario | Label::Flow))
    };
    tree.lines.iter().filter(is_main).map(|line| line.span.start).collect()
}

/// Whether a line is surely no prose. It may be more of the line above unless that one is finished,
/// is a field, or is indented further.
fn stands_as_label(tree: &Tree, at: usize) -> bool {
    let line = &tree.lines[at];
    let indent = |line: &Line| line.content.start - line.span.start;
    let goes_on = text_above(tree, at).is_some_and(|above| {
        let text = tree.slice(above.content);
        !ends_sentence(text) && !text.contains(COLONS) && indent(above) <= indent(line)
    });
    let is_detail = matches!(line.role, Role::Continues(_) | Role::Aside);
    let text = tree.slice(line.content);
    !goes_on && if is_detail { text.ends_with(COLONS) } else { text.contains(COLONS) }
}

fn misspelt_label(tree: &Tree, at: usize, language: &'static Language) -> Option<MisspeltLabel> {
    let line = &tree.lines[at];
    let is_read = matches!(line.role, Role::Starts(node) if matches!(tree.nodes[node as usize].kind, NodeKind::Field(_)) && !tree.nodes[node as usize].label.is_empty());
    let span = match line.role {
        Role::Starts(node)
            if is_read || tree.nodes[node as usize].kind == NodeKind::UnknownField =>
        {
            tree.nodes[node as usize].label
        }
        Role::Starts(node) if tree.nodes[node as usize].kind == NodeKind::Pair => return None,
        _ => {
            // Read as prose, it is taken for a label only where it has a label's capital and form.
            let text = tree.slice(line.content);
            let head = words::trim(text.split(COLONS).next()?);
            let has_form =
                head.starts_with(char::is_uppercase) && head.ends_with(char::is_alphabetic);
            let is_distinct = head.len() > 7 || text.ends_with(COLONS);
            (has_form && is_distinct).then(|| Span::locate(head, &tree.text))?
        }
    };
    let written = tree.slice(span);
    let known = spellings(language).iter().filter(|(label, _)| tree.kind.labels().contains(label));
    let spelling = likely(written, known.map(|(_, spelling)| spelling))?;
    let label = language.label(spelling, tree.kind)?;
    let kinds = [BlockKind::UseCase, BlockKind::Project, BlockKind::Glossary, BlockKind::Work];
    let is_known = kinds.iter().any(|&kind| language.label(written, kind).is_some())
        || language.loose_label(written, false).is_some();
    let is_minor = label == Label::Note && spelling.len() < 8;
    let is_word = words::strip_phrase(written, english::NEAR_LABELS).is_some_and(str::is_empty);
    let is_certain = is_plain_slip(written, spelling) && stands_as_label(tree, at);
    (!is_known && !is_minor && !is_word).then_some(MisspeltLabel {
        span,
        label,
        spelling,
        is_certain,
        is_read,
    })
}

/// A known word, with what rules out most others at a glance.
struct Spelling {
    text: &'static str,
    letters: u64,
}

impl Spelling {
    fn new(text: &'static str) -> Self {
        Self { text, letters: letters(text) }
    }
}

/// The set of letters in a text, with those outside ASCII sharing bits.
fn letters(text: &str) -> u64 {
    let letters = text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase);
    letters.fold(0, |set, letter| set | 1 << (letter as u32 % 64))
}

fn spellings(language: &'static Language) -> &'static [(Label, Spelling)] {
    static ALL: LazyLock<Vec<Vec<(Label, Spelling)>>> = LazyLock::new(|| {
        let of = |language: &&Language| {
            let labels = language.labels.iter().map(|&(label, _)| label);
            let all = |label| language.spellings(label).map(move |it| (label, Spelling::new(it)));
            labels.flat_map(all).collect()
        };
        LANGUAGES.iter().map(of).collect()
    });
    LANGUAGES.iter().position(|&known| known == language).map_or(&[], |at| &ALL[at])
}

/// The known spelling that `written` is a slip for. A plural's `s` is no part of the slip.
fn likely<'a>(written: &str, known: impl Iterator<Item = &'a Spelling>) -> Option<&'static str> {
    const LONGEST: usize = 48;
    if written.len() > LONGEST || written.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let own = letters(written);
    let near = known.filter(|known| {
        known.text.len().abs_diff(written.len()) <= 3 && (known.letters ^ own).count_ones() <= 3
    });
    let forms = near
        .flat_map(|known| {
            [Some(known.text), known.text.strip_suffix('s').filter(|it| !it.ends_with(['u', 's']))]
        })
        .flatten();
    let mut forms = forms.filter(|form| opens_alike(written, form)).peekable();
    forms.peek()?;
    closest(written, forms).filter(|form| words::key(form) != words::key(written))
}

/// People seldom mistype a first letter, though they drop or swap it: "Excludes" is no slip.
fn opens_alike(written: &str, known: &str) -> bool {
    let mut known = known.chars().flat_map(char::to_lowercase).take(2);
    written
        .chars()
        .flat_map(char::to_lowercase)
        .next()
        .is_some_and(|first| known.any(|it| it == first))
}

/// Whether nothing else can have been meant: two letters are swapped, or one is dropped or doubled.
/// Any other change may make another word ("Released", "Exemptions"), and so may one to a short word
/// ("Filed") or to either end ("Reconditions").
pub fn is_plain_slip(written: &str, likely: &str) -> bool {
    const SHORTEST: usize = 6;
    let [written, likely] = [written, likely].map(|it| words::key(it).chars().collect::<Vec<_>>());
    let shared = written.iter().zip(&likely).take_while(|(one, other)| one == other).count();
    let (ours, theirs) = (&written[shared..], &likely[shared..]);
    if shared == 0 || written.len() < SHORTEST {
        return false;
    }
    let is_dropped = !ours.is_empty() && theirs.get(1..) == Some(ours);
    let is_doubled = ours.first() == Some(&written[shared - 1]) && ours[1..] == *theirs;
    let is_swapped =
        matches!(ours, [a, b, rest @ ..] if theirs.strip_prefix(&[*b, *a]) == Some(rest));
    is_dropped || is_doubled || is_swapped
}

/// The line of text that a line could be the rest of.
pub fn text_above(tree: &Tree, at: usize) -> Option<&Line> {
    let above = tree.lines[..at].iter().rfind(|line| line.role != Role::Comment)?;
    (!matches!(above.role, Role::Blank | Role::Header)).then_some(above)
}

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches([')', '"', '”', '»']).ends_with(['.', '!', '?', '。', '！', '？'])
}
