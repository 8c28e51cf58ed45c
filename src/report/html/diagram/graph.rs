//! Who takes part in each use case, and which others it includes or extends.

use rustc_hash::FxHashMap;

use crate::analysis::Analysis;
use crate::estimate::{Subject, included_by};
use crate::project::{BlockId, Project};
use crate::spec::UseCase;
use crate::text::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// An index into the scope's actors.
    Actor(usize),
    UseCase(BlockId),
}

pub struct Node {
    pub block: BlockId,
    /// An index into the scope's actors. `None` when it lists no actor.
    pub primary: Option<usize>,
    /// Its other actors, and the use cases that it names, each with the relation's name.
    pub links: Vec<(End, &'static str)>,
    /// Use cases with one primary actor are drawn together.
    pub group: usize,
}

/// The use cases that are not dropped, by their primary actor.
pub fn nodes(analysis: &Analysis) -> Vec<Node> {
    let (project, estimate) = (&analysis.project, &analysis.estimate);
    let names = estimate.scope.actors.iter().map(|actor| words::key(&actor.name));
    let places: FxHashMap<String, usize> = names.zip(0..).collect();
    let mut groups: FxHashMap<Option<usize>, usize> = FxHashMap::default();
    let mut nodes = Vec::new();
    for row in &estimate.rows {
        let Subject::Sized(block) = row.subject else { continue };
        let Some(use_case) = project.block(block).use_case() else { continue };
        let actors = actors(project, block, &places);
        let primary = actors.first().copied();
        let mut links: Vec<_> = actors.iter().skip(1).map(|&it| (End::Actor(it), "")).collect();
        for (other, relation) in relations(project, block, use_case) {
            let is_new = links.iter().all(|(end, _)| *end != End::UseCase(other));
            if is_new && other != block && estimate.row(other).is_some() {
                links.push((End::UseCase(other), relation));
            }
        }
        let next = groups.len();
        let group = *groups.entry(primary).or_insert(next);
        nodes.push(Node { block, primary, links, group });
    }
    nodes.sort_by_key(|node| (node.primary.is_none(), node.group));
    nodes
}

fn actors(project: &Project, block: BlockId, places: &FxHashMap<String, usize>) -> Vec<usize> {
    let placed = project.placed(block);
    let listed = placed.size().into_iter().flat_map(|size| &size.actors);
    let keys = listed.filter(|actor| !actor.name.is_empty()).map(|actor| match actor.defined {
        Some(id) => words::key(&project.vocabulary().actors[id as usize].0),
        None => words::key(placed.block().slice(actor.name)),
    });
    let language = project.context.language();
    let place = |key: String| {
        places.get(&key).or_else(|| language.other_forms(&key).find_map(|it| places.get(&it)))
    };
    keys.filter_map(place).copied().collect()
}

fn relations(project: &Project, id: BlockId, use_case: &UseCase) -> Vec<(BlockId, &'static str)> {
    let included = included_by(project, id).into_iter().map(|other| (other, "include"));
    let extended = (use_case.extends.iter())
        .filter_map(|&name| project.resolve(project.block(id).slice(name)))
        .filter(|&other| project.block(other).use_case().is_some());
    included.chain(extended.map(|other| (other, "extend"))).collect()
}
