//! One panel: primary actors on the left, their use cases in a column, and on the right the other
//! actors and the related use cases of other panels.
//!
//! Lines meet an ellipse at its tip, and everything on the right has a row to itself, so no line
//! runs through a shape.

use minijinja::{Value, context};

use super::graph::{End, Node};
use crate::analysis::Analysis;
use crate::project::BlockId;
use crate::report::html::anchor;
use crate::report::html::axis::tenths;
use crate::report::html::typography::wrap;
use crate::spec::ActorKind;

const ROW: f64 = 62.0;
/// Above the first row, for the system's name.
const HEAD: f64 = 30.0;
const ACTOR_X: f64 = 54.0;
/// From an actor's centre to where its lines end.
const ACTOR_REACH: f64 = 18.0;
const CASE_X: f64 = 270.0;
const CASE_RADIUS: f64 = 108.0;
const OTHER_X: f64 = 568.0;
const OTHER_RADIUS: f64 = 82.0;
const FAR_ACTOR_X: f64 = 716.0;

pub struct Panel<'a> {
    analysis: &'a Analysis,
    nodes: &'a [Node],
    /// What stands on the right, and in which row.
    outside: Vec<(End, f64)>,
    rows: usize,
}

fn position(nodes: &[Node], end: End) -> Option<usize> {
    nodes.iter().position(|node| End::UseCase(node.block) == end)
}

/// What these use cases link to besides each other, each with the mean row of its links.
fn outside(nodes: &[Node]) -> Vec<(End, f64)> {
    let mut found: Vec<(End, f64, f64)> = Vec::new();
    for (row, node) in nodes.iter().enumerate() {
        for &(end, _) in node.links.iter().filter(|(end, _)| position(nodes, *end).is_none()) {
            match found.iter_mut().find(|(known, ..)| *known == end) {
                Some((_, sum, links)) => (*sum, *links) = (*sum + row as f64, *links + 1.0),
                None => found.push((end, row as f64, 1.0)),
            }
        }
    }
    found.into_iter().map(|(end, sum, links)| (end, sum / links)).collect()
}

/// How many rows a panel of these use cases has.
pub fn rows(nodes: &[Node]) -> usize {
    nodes.len().max(outside(nodes).len())
}

fn height_of(row: f64) -> f64 {
    tenths(HEAD + ROW * (row + 0.5))
}

impl<'a> Panel<'a> {
    pub fn new(analysis: &'a Analysis, nodes: &'a [Node]) -> Self {
        let (mut outside, rows) = (outside(nodes), rows(nodes));
        outside.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        let (mut free, mut to_come) = (0.0, outside.len());
        for (_, row) in &mut outside {
            *row = row.max(free).min((rows - to_come) as f64);
            (free, to_come) = (*row + 1.0, to_come - 1);
        }
        Self { analysis, nodes, outside, rows }
    }

    pub fn draw(&self) -> Value {
        let (mut actors, mut cases, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        let (mut names, mut row) = (Vec::new(), 0.0);
        for group in self.nodes.chunk_by(|one, next| one.group == next.group) {
            let middle = height_of(row + (group.len() - 1) as f64 / 2.0);
            actors.extend(group[0].primary.map(|actor| self.actor(actor, ACTOR_X, middle)));
            names.extend(
                group[0].primary.map(|it| self.analysis.estimate.scope.actors[it].name.clone()),
            );
            for node in group {
                let y = height_of(row);
                cases.push(self.use_case(node.block, CASE_X, y, CASE_RADIUS));
                let path =
                    format!("M{} {middle}L{} {y}", ACTOR_X + ACTOR_REACH, CASE_X - CASE_RADIUS);
                lines.extend(node.primary.map(|_| context! { path }));
                lines.extend(node.links.iter().filter_map(|&(end, name)| self.link(y, end, name)));
                row += 1.0;
            }
        }
        for &(end, row) in &self.outside {
            match end {
                End::Actor(actor) => actors.push(self.actor(actor, FAR_ACTOR_X, height_of(row))),
                End::UseCase(block) => {
                    cases.push(self.use_case(block, OTHER_X, height_of(row), OTHER_RADIUS));
                }
            }
        }
        context! {
            actors, cases, lines, names,
            system => wrap(&self.analysis.project.name, 50, 1).concat(),
            left => CASE_X - CASE_RADIUS - 22.0,
            right => if self.shows_other_panels() { OTHER_X + OTHER_RADIUS + 10.0 } else { OTHER_X },
            height => HEAD + ROW * self.rows as f64 + 8.0,
        }
    }

    fn shows_other_panels(&self) -> bool {
        self.outside.iter().any(|(end, _)| matches!(end, End::UseCase(_)))
    }

    fn link(&self, y: f64, end: End, name: &str) -> Option<Value> {
        let x = CASE_X + CASE_RADIUS;
        if let Some(row) = position(self.nodes, end) {
            let to = height_of(row as f64);
            // Longer arcs swing wider, so that they nest.
            let swing = (44.0 + (to - y).abs() / 5.0).min(124.0);
            // It leaves beside the tip, so that an arrow which ends there is not read as its own.
            let (start, from) = (x - 10.0, y + 10.5_f64.copysign(to - y));
            let path = format!("M{start} {from}C{0} {from} {0} {to} {x} {to}", tenths(x + swing));
            return Some(
                context! { path, name, x => tenths(x + 0.75 * swing), y => (from + to) / 2.0 },
            );
        }
        let to = height_of(self.outside.iter().find(|(other, _)| *other == end)?.1);
        let far = FAR_ACTOR_X - ACTOR_REACH;
        let bend = if self.shows_other_panels() { OTHER_X - OTHER_RADIUS } else { far - 40.0 };
        Some(match end {
            End::Actor(_) => {
                context! { path => format!("M{x} {y}L{bend} {to}H{far}") }
            }
            End::UseCase(_) => {
                let path = format!("M{x} {y}L{bend} {to}");
                context! { path, name, x => (x + bend) / 2.0, y => (y + to) / 2.0 }
            }
        })
    }

    fn actor(&self, index: usize, x: f64, y: f64) -> Value {
        let actor = &self.analysis.estimate.scope.actors[index];
        context! {
            x, y,
            name => &actor.name,
            lines => wrap(&actor.name, 17, 2),
            person => actor.kind == ActorKind::Person,
        }
    }

    fn use_case(&self, id: BlockId, x: f64, y: f64, radius: f64) -> Value {
        let name = self.analysis.project.block(id).name();
        context! {
            x, y, radius,
            lines => wrap(&name, (radius / 3.75) as usize, 2),
            name,
            anchor => anchor(id),
            elsewhere => x == OTHER_X,
        }
    }
}
