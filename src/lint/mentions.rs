//! Every place that names a step, and whose step it is. Checks, fixes and typing all go by this.

use super::digest::digests;
use super::steps::{Found, Place, Steps};
use crate::language::{BlockKind, ENGLISH, Language, english, shape};
use crate::project::{BlockId, Counted, Project};
use crate::spec::{Block, NameKey};
use crate::syntax::{Control, StepLabel, Tree, is_use_case_id, step_references};
use crate::text::{Span, words};

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub label: Span,
    /// The flow that it is written in, as [`Place`] counts them.
    pub flow: usize,
    pub purpose: Purpose,
    pub owner: Owner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// The 2 of `2a`.
    Leaves,
    Resumes,
    Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Own,
    /// "step 2 of the wizard" is taken for its own, but need not be.
    Unclear,
    /// An id, or words that open with a title.
    Named(Span),
}

impl Mention {
    pub fn is_own(&self) -> bool {
        !matches!(self.owner, Owner::Named(_))
    }
}

/// In the order of the text.
pub fn mentions(block: &Block, language: &Language) -> Vec<Mention> {
    let tree = &block.tree;
    let texts = tree.nodes.iter().map(|node| node.text).chain(tree.asides());
    let in_prose = texts.flat_map(|text| step_references(&tree.text, text, language));
    let mut labels: Vec<_> = in_prose.map(|label| (label, Purpose::Prose)).collect();
    if let Some(use_case) = block.use_case() {
        let texts = use_case.flows().flat_map(|flow| &flow.entries).map(|step| step.text);
        let branches = texts.flat_map(|text| branches_named(block, text, language));
        labels.extend(branches.map(|label| (label, Purpose::Prose)));
        let origins = use_case.branches.iter().flat_map(|branch| &branch.from);
        labels.extend(origins.map(|&label| (label, Purpose::Leaves)));
        let entries = use_case.flows().flat_map(|flow| &flow.entries);
        labels.extend(entries.filter_map(|entry| match entry.control {
            Some(Control::Resume(label)) => Some((label?, Purpose::Resumes)),
            _ => None,
        }));
    }
    labels.sort_unstable();
    labels.dedup_by_key(|(label, _)| *label);
    let mut found = Vec::with_capacity(labels.len());
    for list in labels.chunk_by(|one, next| are_listed(tree, *one, *next)) {
        let owner = owner(block, list[0].0.to(list[list.len() - 1].0), language);
        let flow = flow_at(block, list[0].0);
        found.extend(list.iter().map(|&(label, purpose)| Mention { label, flow, purpose, owner }));
    }
    found
}

/// The `4a` of "see 4a", where the use case has such a branch.
fn branches_named(block: &Block, text: Span, language: &Language) -> Vec<Span> {
    let prose = block.slice(text);
    // Few steps have a digit and then a letter.
    let pairs = prose.as_bytes().iter().zip(prose.as_bytes().get(1..).unwrap_or_default());
    if !pairs.fold(false, |found, (one, next)| {
        found | (one.is_ascii_digit() & next.is_ascii_alphabetic())
    }) {
        return Vec::new();
    }
    let leads = words::find_phrases(prose, language.before_branch_label());
    let after = leads.map(|lead| prose[lead.end as usize..].trim_start());
    let labels = after.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next());
    let own = labels.filter(|it| StepLabel(it).leaves_a_step() && names_own_branch(block, it));
    own.map(|label| Span::locate(label, &block.tree.text)).collect()
}

/// Whether two labels share their owner, as those of "steps 2, 3 and 5 of UC-2" do.
fn are_listed(tree: &Tree, (one, first): (Span, Purpose), (next, second): (Span, Purpose)) -> bool {
    let Some(gap) = tree.text.get(one.end as usize..next.start as usize) else { return false };
    let opens_branch = second == Purpose::Leaves && first != second;
    !opens_branch && !gap.contains(['.', ';', ':']) && words::words(gap).nth(1).is_none()
}

fn flow_at(block: &Block, label: Span) -> usize {
    let (tree, line) = (&block.tree, block.tree.line_at(label.start) as u32);
    let node = tree.nodes.partition_point(|node| node.line <= line).checked_sub(1);
    let branches = block.use_case().map_or(&[][..], |use_case| &use_case.branches);
    let flow = |node| branches.binary_search_by_key(&node, |branch| branch.node).ok();
    let found = node.and_then(|node| flow(node as u32).or_else(|| flow(tree.nodes[node].parent?)));
    found.map_or(0, |branch| branch + 1)
}

fn owner(block: &Block, labels: Span, language: &Language) -> Owner {
    let text = &block.tree.text;
    let named = |name: &str| match [name, &as_id(name)]
        .map(|it| Some(NameKey::of(it)))
        .contains(&block.id_key)
    {
        true => Owner::Own,
        false => Owner::Named(Span::locate(name, text)),
    };
    let rest = text[labels.end as usize..].trim_start_matches('*');
    let is_apart = rest.starts_with(words::is_space);
    let rest = rest.trim_start_matches([' ', '\u{a0}']);
    let Some(after) = words::strip_phrase(rest, language.before_owner()).filter(|_| is_apart)
    else {
        let in_brackets =
            rest.strip_prefix('(').and_then(leading_id).filter(|id| is_use_case_id(id));
        let id = in_brackets.or_else(|| id_before(&text[..labels.start as usize], language));
        return id.map_or(Owner::Own, named);
    };
    if let Some(id) = id_further_on(rest, language) {
        return named(id);
    }
    let after = words::strip_phrase(after, language.articles).unwrap_or(after);
    let after_keyword = after_keyword(after, language);
    let name = after_keyword.unwrap_or(after);
    if let Some(id) = leading_id(name).filter(|id| !names_own_branch(block, id)) {
        return named(id);
    }
    let is_own_flow =
        after_keyword.is_none() && words::strip_phrase(name, english::OWN_FLOW).is_some();
    let is_quoted = name.starts_with(['"', '“', '„', '«', '\'', '‘', '[']);
    let is_title = after_keyword.is_some() || !language.capitalises_nouns();
    let has_capital = name.starts_with(char::is_uppercase) && is_title;
    let number = name.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    // "step 3 of the installation guide", while "step 3 in case of doubt" is our own.
    let is_of_other_thing = language == ENGLISH
        && english::belongs_to_a_thing(rest)
        && words::find_phrases(first_words(name), english::OWN_FLOW).next().is_none();
    match name {
        _ if is_own_flow => Owner::Own,
        _ if after_keyword.is_some() && !number.is_empty() => named(number),
        _ if leading_id(name).is_none() && (is_quoted || has_capital || is_of_other_thing) => {
            named(first_words(name))
        }
        "" => Owner::Own,
        _ => Owner::Unclear,
    }
}

/// "Use case 2" is `UC-2`.
fn as_id(name: &str) -> String {
    format!("UC-{name}")
}

/// The id in "of the main scenario of UC-1" or "des Anwendungsfalls UC-2".
fn id_further_on<'a>(text: &'a str, language: &Language) -> Option<&'a str> {
    const MOST_WORDS: usize = 7;
    let clause = text.split([',', ';', '\n', '\r']).next()?.split(". ").next()?;
    let mut all = clause.split(' ').take(MOST_WORDS).peekable();
    let keywords =
        || language.headers.iter().filter(|row| row.0 == BlockKind::UseCase).flat_map(|row| row.1);
    while let Some(word) =
        all.next().filter(|it| words::strip_phrase(it, language.conjunctions).is_none())
    {
        let is_lead = words::strip_phrase(word, language.before_owner()) == Some("")
            || keywords().any(|keyword| word.to_lowercase().starts_with(keyword));
        if let Some(id) =
            all.peek().filter(|it| is_lead && is_use_case_id(it)).and_then(|it| leading_id(it))
        {
            return Some(id);
        }
    }
    None
}

/// What follows "use case" in the same sentence: nothing, for "of this use case."
fn after_keyword<'a>(text: &'a str, language: &Language) -> Option<&'a str> {
    let headers = language.headers.iter().chain(ENGLISH.headers);
    let mut keywords = headers.filter(|(kind, _)| *kind == BlockKind::UseCase);
    let rest = keywords.find_map(|(_, phrases)| words::strip_phrase(text, phrases))?;
    let skipped = &text[..text.len() - rest.len()];
    // The "UC" of "UC-2" is no keyword.
    let goes_on = skipped.ends_with(' ') && !skipped.contains(['\n', '\r']);
    leading_id(text).is_none().then(|| if goes_on { rest } else { &rest[..0] })
}

fn leading_id(text: &str) -> Option<&str> {
    let word = text.split(words::is_space).next()?.lines().next()?;
    shape::ids(word).next().filter(|id| word.starts_with(id))
}

/// The `A1` of "step 2 of A1".
fn names_own_branch(block: &Block, id: &str) -> bool {
    let mut branches = block.use_case().into_iter().flat_map(|use_case| &use_case.branches);
    branches.any(|branch| StepLabel(block.slice(branch.label)) == StepLabel(id))
}

/// The id in "UC-2, step 3" or "UC-2 at step 3", but not in "Do UC-2 and resume at step 3".
fn id_before<'a>(before: &'a str, language: &Language) -> Option<&'a str> {
    const SHORTEST_WORD: usize = 3;
    let line = before.rsplit(['\n', '\r']).next()?;
    let last_words = line.rsplit(words::is_space).take(8);
    let id = last_words.filter(|word| is_use_case_id(word)).find_map(leading_id)?;
    let gap = &line[Span::locate(id, line).end as usize..];
    let step_word =
        [language, ENGLISH].iter().find_map(|it| words::find_phrases(gap, it.step_words).next())?;
    let letters = gap[..step_word.start as usize].chars().filter(|it| it.is_alphanumeric());
    // "UC-2 Pay a fine, step 3"
    let title = gap[..step_word.start as usize].trim().strip_suffix(',');
    let is_titled = title.is_some_and(|it| it.starts_with(char::is_uppercase) && !it.contains(','));
    ((letters.count() < SHORTEST_WORD || is_titled) && !gap.contains(['.', ';'])).then_some(id)
}

/// As many as a title may have.
fn first_words(text: &str) -> &str {
    const MOST: usize = 10;
    let sentence = text.split(['.', ';', '\n', '\r']).next().unwrap_or(text);
    &sentence[..words::words(sentence).take(MOST).last().map_or(0, |word| word.end as usize)]
}

/// What a label names when it is written in a flow.
pub fn target(steps: &Steps, label: StepLabel, flow: usize) -> Option<Found> {
    let found = steps.find(label, flow)?;
    let (Place::Step { flow: own @ 1.., .. }, Some(number)) = (found.place, label.number()) else {
        return Some(found);
    };
    // Once step 2 is deleted, "Resume at step 2" does not come to mean its branch's second step.
    let last = steps.use_case.main.entries.last().and_then(|step| steps.label(step.label).number());
    let is_gap = steps.starts_at_one(own) && last.is_some_and(|last| number < last);
    (!is_gap).then_some(found)
}

/// Each label of another use case's step, with the words that name that use case.
pub(super) fn elsewhere(counted: &Counted) -> impl Iterator<Item = (Span, Span)> {
    remembered(counted).iter().filter_map(|mention| match mention.owner {
        Owner::Named(name) => Some((mention.label, name)),
        _ => None,
    })
}

/// A block's [`mentions`], which are worked out once.
pub(super) fn remembered(counted: &Counted) -> &[Mention] {
    let block = &counted.block;
    let kept = counted.step_mentions.get_or_init(|| Box::new(mentions(block, block.language)));
    kept.downcast_ref::<Vec<Mention>>().map_or(&[], |all| all)
}

/// Every mention that names its use case: where it stands, its label, and that use case.
pub fn across(project: &Project) -> impl Iterator<Item = (BlockId, Span, BlockId)> {
    digests(project).flat_map(move |(file, digest)| {
        digest.steps_elsewhere.iter().filter_map(move |&(block, label, name)| {
            let id = BlockId { file, block };
            Some((id, label, resolve(project, project.block(id).slice(name))?))
        })
    })
}

/// The use case with the longest title that these words open with.
fn resolve(project: &Project, name: &str) -> Option<BlockId> {
    let ends: Vec<Span> = words::words(name).collect();
    let titled = ends.iter().rev().find_map(|word| project.resolve(&name[..word.end as usize]));
    titled.or_else(|| project.with_id(&as_id(name)))
}

/// Where the steps of this use case are named together with its id or title.
pub fn inbound(project: &Project, use_case: BlockId) -> Vec<(BlockId, Span)> {
    let own = across(project).filter(|(.., owner)| *owner == use_case);
    own.map(|(id, label, _)| (id, label)).collect()
}

#[test]
fn a_step_belongs_to_the_use_case_that_is_named_right_beside_it() {
    use crate::project::SourceFile;
    for (language, sentence, expected) in [
        ("en", "Repeat steps 2, 3 and 5.", "2 3 5"),
        ("en", "Repeat steps 2, 3 and 5 of UC-2, and then step 1.", "2:UC-2 3:UC-2 5:UC-2 1"),
        ("en", "See step 4 in the use case UC-2.", "4:UC-2"),
        ("en", "See UC-2, step 4, or step 5 (UC-3).", "4:UC-2 5:UC-3"),
        ("en", "See step 4 of Pay a fine.", "4:Pay a fine"),
        ("en", "Do UC-2, then resume at step 3.", "3"),
        ("en", "At step 3 the Member starts UC-2.", "3"),
        ("en", "See step 1 of UC-1, step 2 of this use case, step 3 of the Main flow.", "1 2 3"),
        ("en", "See step 2 of the wizard; step 3 in case of doubt.", "2:wizard 3?"),
        ("en", "See step 3 of use case 2, and step 4 of use case 1.", "3:2 4"),
        ("en", "See step 3 of the main scenario of UC-2.", "3:UC-2"),
        ("en", "See step 3 of the main flow and start UC-2.", "3"),
        ("en", "See UC-2 Pay a fine, step 3.", "3:UC-2"),
        ("en", "Go on as in 1a, in room 1a, or see 7b.\nExtensions:\n1a. Late", "1a 1"),
        (
            "de",
            "Schritt 2 des Anwendungsfalls UC-2; Schritt 3 im Anwendungsfall Zug.",
            "2:UC-2 3:Zug",
        ),
        ("de", "Siehe Schritt 4 von UC-2 und Schritt 1 des Ablaufs.", "4:UC-2 1?"),
        ("fr", "Voir l'étape 4 du cas d'utilisation UC-2.", "4:UC-2"),
    ] {
        let text = format!("Project: P\nLanguage: {language}\nUse case UC-1: A\n1. {sentence}");
        let project = Project::new("", &[SourceFile::new("a.req", text)], None);
        let block = project.block(project.with_id("UC-1").unwrap());
        let shown = |it: Mention| match it.owner {
            Owner::Own => block.slice(it.label).to_owned(),
            Owner::Unclear => format!("{}?", block.slice(it.label)),
            Owner::Named(name) => format!("{}:{}", block.slice(it.label), block.slice(name)),
        };
        let found = mentions(block, project.context.language()).into_iter().map(shown);
        assert_eq!(found.collect::<Vec<_>>().join(" "), expected, "{sentence}");
    }
}
