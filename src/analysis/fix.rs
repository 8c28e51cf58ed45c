//! Applies the safe fixes until none is left.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Analysis;
use crate::project::{BlockId, Project};
use crate::spec::ids_in;
use crate::syntax::{Role, Tree};
use crate::text::{Edit, Fix, Severity, Span, apply_edits, words};

/// One fix may bring another to light, as a mended label does the numbers under it.
const MOST_ROUNDS: usize = 12;

/// A block by its file and first line. Safe fixes move no line, so this holds from round to round.
type Spot = (u32, u32);

/// Fixes the files that are `wanted`. A block whose fixes would bring a new error is left alone.
/// `None` when there was nothing to fix.
pub fn fix_all(analysis: &Analysis, wanted: impl Fn(u32) -> bool) -> Option<Analysis> {
    let mut fixed = None;
    let mut frozen: FxHashSet<Spot> = FxHashSet::default();
    for _ in 0..MOST_ROUNDS {
        let current = fixed.as_ref().unwrap_or(analysis);
        let project = &current.project;
        current.check_all();
        let pinned = numbered_from_outside(project);
        let open = project
            .blocks()
            .filter(|(id, it)| wanted(id.file) && !frozen.contains(&(id.file, it.line)));
        let mut plan: Vec<_> =
            open.map(|(id, _)| (id, choose(current, id, pinned.contains(&id)))).collect();
        plan.retain(|(_, fixes)| !fixes.is_empty());
        if plan.is_empty() {
            break;
        }
        let next = apply(current, &plan);
        let worse = worsened(current, &next);
        if worse.is_empty() {
            fixed = Some(next);
            continue;
        }
        // An error in a block that was not touched could have come from any that was.
        let is_blamed = plan.iter().any(|(id, _)| worse.contains(id));
        let suspects = plan.iter().filter(|(id, _)| !is_blamed || worse.contains(id));
        frozen.extend(suspects.map(|(id, _)| (id.file, project.placed(*id).line)));
    }
    fixed
}

/// The use cases whose steps another may name, as in "UC-2.3", "the third step of Pay a fine",
/// or "at step 3" beside `Extends: UC-2`. They keep their numbers.
fn numbered_from_outside(project: &Project) -> FxHashSet<BlockId> {
    let mut pinned = FxHashSet::default();
    for (id, placed) in project.blocks() {
        let (block, language) = (placed.block(), project.context.language());
        let tree = &block.tree;
        let comments =
            tree.lines.iter().filter(|it| matches!(it.role, Role::Comment | Role::Aside));
        let texts = tree.nodes.iter().map(|node| node.text).chain(comments.map(|it| it.content));
        let may_name_step = |&text: &Span| {
            let prose = tree.slice(text);
            let numbers = words::words(prose).filter(|it| it.of(prose).contains(char::is_numeric));
            numbers.count() > ids_in(tree, text).count()
                || words::find_phrases(prose, language.step_words).next().is_some()
        };
        for text in texts.filter(may_name_step) {
            let extended = block.use_case().into_iter().flat_map(|it| it.extends.iter().copied());
            let names = ids_in(tree, text).chain(extended).chain(phrases(tree, text));
            let named = names.filter_map(|name| project.resolve(tree.slice(name)));
            pinned.extend(named.filter(|&other| other != id));
        }
    }
    pinned
}

/// Each run of words that is short enough to be a title.
fn phrases(tree: &Tree, text: Span) -> Vec<Span> {
    const MOST_WORDS: usize = 10;
    let all: Vec<_> = words::words(tree.slice(text)).map(|it| it.shifted(text.start)).collect();
    (1..=MOST_WORDS).flat_map(|n| all.windows(n).map(move |run| run[0].to(run[n - 1]))).collect()
}

/// A block's safe fixes, less those that touch what an earlier one does.
fn choose(analysis: &Analysis, block: BlockId, keeps_numbers: bool) -> Vec<&Fix> {
    let mut taken: BTreeSet<Span> = BTreeSet::new();
    let findings =
        analysis.findings(block).filter(|it| !keeps_numbers || it.rule != "misnumbered-step");
    let safe = findings.filter_map(|finding| finding.fixes.iter().find(|fix| fix.safe));
    safe.filter(|fix| {
        let is_free = fix.edits.iter().all(|edit| {
            let before = taken.range(..Span::at(edit.span.end + 1)).next_back();
            before.is_none_or(|before| before.end < edit.span.start)
        });
        taken.extend(fix.edits.iter().map(|edit| edit.span).filter(|_| is_free));
        is_free
    })
    .collect()
}

fn apply(analysis: &Analysis, plan: &[(BlockId, Vec<&Fix>)]) -> Analysis {
    let project = &analysis.project;
    let mut sources = project.sources();
    for in_file in plan.chunk_by(|(one, _), (other, _)| one.file == other.file) {
        let edits = in_file.iter().flat_map(|(id, fixes)| {
            let placed =
                |edit: &Edit| Edit::new(edit.span.shifted(project.placed(*id).offset), &edit.text);
            fixes.iter().flat_map(|fix| &fix.edits).map(placed)
        });
        let source = &mut sources[in_file[0].0.file as usize];
        source.text = apply_edits(&source.text, &edits.collect::<Vec<_>>()).into();
    }
    Analysis::new(Project::new(&project.name, &sources, Some(project)), analysis.learned.clone())
}

/// The blocks of `before` that have more errors of some rule `after`.
fn worsened(before: &Analysis, after: &Analysis) -> FxHashSet<BlockId> {
    let mut balance: FxHashMap<(BlockId, &str), i64> = FxHashMap::default();
    after.check_all();
    for (analysis, sign) in [(before, -1), (after, 1)] {
        for (id, placed) in analysis.project.blocks() {
            for error in analysis.findings(id).filter(|it| it.severity == Severity::Error) {
                let above =
                    before.project.file(id).blocks.partition_point(|it| it.line <= placed.line);
                let was = BlockId { block: above.saturating_sub(1) as u32, ..id };
                *balance.entry((was, error.rule)).or_default() += sign;
            }
        }
    }
    balance.into_iter().filter(|&(_, more)| more > 0).map(|((id, _), _)| id).collect()
}
