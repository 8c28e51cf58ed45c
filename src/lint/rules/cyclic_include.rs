use crate::lint::digest::{Link, digests};
use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::project::{BlockId, Project};
use crate::text::{Severity, Span, words};

pub static RULE: Rule = Rule {
    name: "cyclic-include",
    severity: Some(Severity::Error),
    summary: "Use cases include each other in a circle.",
    help: "An included use case runs as part of the one that includes it, so a circle never \
           finishes. Remove one `Includes` entry, or move the shared steps into a use case of \
           their own. Each use case is still sized once.",
    check: Check::Project(check),
};

struct Edge {
    from: BlockId,
    to: BlockId,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Done,
    /// It includes others, from this edge on.
    Waiting(u32),
    /// It is on the path, at this depth.
    Open(u32),
}

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    let edges = edges(project);
    if edges.is_empty() {
        return;
    }
    let mut starts = vec![0];
    for file in &project.files {
        starts.push(starts[starts.len() - 1] + file.blocks.len());
    }
    let slot = |id: BlockId| starts[id.file as usize] + id.block as usize;
    let mut states = vec![State::Done; starts[project.files.len()]];
    for (index, edge) in edges.iter().enumerate().rev() {
        states[slot(edge.from)] = State::Waiting(index as u32);
    }
    // Each block on the path, with its next edge. A chain may be too long to recurse along.
    let mut path: Vec<(BlockId, usize)> = Vec::new();
    for root in &edges {
        let mut entered = Some(root.from);
        loop {
            if let Some(id) = entered.take()
                && let State::Waiting(first) = states[slot(id)]
            {
                states[slot(id)] = State::Open(path.len() as u32);
                path.push((id, first as usize));
            }
            let Some((id, next)) = path.last_mut() else { break };
            let Some(edge) = edges.get(*next).filter(|edge| edge.from == *id) else {
                states[slot(*id)] = State::Done;
                path.pop();
                continue;
            };
            *next += 1;
            entered = Some(edge.to);
            if let State::Open(depth) = states[slot(edge.to)] {
                findings.add_in(edge.from, edge.span, message(project, &path[depth as usize..]));
            }
        }
    }
}

/// In the order of the blocks that they leave.
fn edges(project: &Project) -> Vec<Edge> {
    let in_files = digests(project).flat_map(|(file, digest)| {
        digest.references.iter().filter(|it| it.link == Link::Includes).filter_map(move |it| {
            let from = BlockId { file, block: it.block };
            Some(Edge { from, to: project.resolve_keys(it.keys)?, span: it.span })
        })
    });
    in_files.collect()
}

fn message(project: &Project, circle: &[(BlockId, usize)]) -> String {
    const MOST_SHOWN: usize = 6;
    let name = |&(id, _): &(BlockId, usize)| {
        let block = project.block(id);
        crate::lint::quote(block.id().unwrap_or(block.title()))
    };
    let mut names = words::first_few(circle.iter().map(name), MOST_SHOWN, |_| "…".to_owned());
    names.extend(circle.first().map(name));
    format!("these use cases include each other: {}; remove one of the entries", names.join(" -> "))
}

#[test]
fn each_circle_is_reported_once_and_a_diamond_is_none() {
    RULE.assert_finds(
        "
Use case UC-1: A
  Includes: UC-2, UC-3
Use case UC-2: B
  Includes: UC-3
Use case UC-3: C
  Includes: UC-4
Use case UC-4: D
  Includes: B
            ^
Use case UC-5: E
  Includes: UC-5
            ^^^^",
    );
}
