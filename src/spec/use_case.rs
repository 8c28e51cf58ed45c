use super::reader::{Field, FieldReader};
use super::{Branch, Cause, Flow, Planning, Step, flow, values};
use crate::drivers::Measure;
use crate::language::{Label, shape};
use crate::syntax::{StepLabel, Tree};
use crate::text::Span;

#[derive(Debug, Default)]
pub struct UseCase {
    /// The primary actor comes first.
    pub actors: Vec<Span>,
    pub preconditions: Vec<Span>,
    pub postconditions: Vec<Span>,
    pub business_rules: Vec<Span>,
    /// The main scenario's label, when it has one.
    pub main_label: Option<Span>,
    pub main: Flow,
    pub branches: Vec<Branch>,
    /// Ids or titles.
    pub includes: Vec<Span>,
    pub extends: Vec<Span>,
    /// Words in steps that have the form of an id.
    pub ids_in_steps: Vec<Span>,
    /// The part still to build, from 0 to 1.
    pub share: Option<f64>,
    pub size: Option<StatedSize>,
    pub transactions: Option<u32>,
    pub planning: Planning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatedSize {
    pub points: f64,
    pub measure: Measure,
}

impl UseCase {
    /// The main scenario, and then each branch.
    pub fn flows(&self) -> impl Iterator<Item = &Flow> {
        [&self.main].into_iter().chain(self.branches.iter().map(|branch| &branch.flow))
    }

    /// The entry that a branch or a control phrase names.
    pub fn find_step(&self, label: &str, tree: &Tree) -> Option<&Step> {
        if StepLabel(label).number().is_some() {
            return self.main.find(label, tree);
        }
        // `2a1` is also the first step of `2a`, where that branch's steps are plainly numbered.
        let stem = StepLabel(label).stem();
        let position = label[stem.len()..].trim_start_matches('.');
        let owner = self
            .branches
            .iter()
            .find(|branch| StepLabel(tree.slice(branch.label)) == StepLabel(stem));
        let in_owner = owner.and_then(|branch| {
            branch.flow.find(label, tree).or_else(|| branch.flow.find(position, tree))
        });
        in_owner.or_else(|| self.flows().find_map(|flow| flow.find(label, tree)))
    }
}

pub(super) fn read(reader: &mut FieldReader) -> UseCase {
    let (main, branches) = flow::read(reader);
    let mut use_case = UseCase { main, branches, ..UseCase::default() };
    let mut secondary = Vec::new();
    let language = reader.language;
    for field in reader.fields() {
        match field.label {
            Label::Actors => use_case.actors.extend(reader.names(field)),
            Label::SecondaryActors => secondary.extend(reader.names(field)),
            Label::Preconditions => use_case.preconditions.extend(reader.texts(field)),
            Label::Postconditions => use_case.postconditions.extend(reader.texts(field)),
            Label::BusinessRules => use_case.business_rules.extend(reader.texts(field)),
            Label::MainScenario | Label::Flow => note_main_label(reader, field, &mut use_case),
            Label::Includes => use_case.includes.extend(reader.list(field)),
            Label::Extends => use_case.extends.extend(reader.list(field)),
            Label::Share => {
                reader.set(&mut use_case.share, field, |text, _| values::share(text, language))
            }
            Label::Size => {
                reader.set(&mut use_case.size, field, |text, _| values::size(text, language))
            }
            Label::Transactions => {
                reader.set(&mut use_case.transactions, field, |text, _| values::count(text))
            }
            _ => use_case.planning.read(reader, field),
        }
    }
    use_case.actors.append(&mut secondary);
    let steps = use_case.flows().flat_map(|flow| &flow.entries);
    use_case.ids_in_steps = steps.flat_map(|step| ids_in(reader.tree, step.text)).collect();
    use_case
}

fn note_main_label(reader: &mut FieldReader, field: Field, use_case: &mut UseCase) {
    // `Flow of events` is often only a heading over `Basic flow`.
    if reader.tree.children(field.index).next().is_none() {
        return;
    }
    let label = field.node.label.or(reader.tree.lines[field.node.line as usize].content);
    if use_case.main_label.is_some() {
        reader.problem(label, Cause::SecondMainScenario);
    }
    use_case.main_label.get_or_insert(label);
}

/// The words under `text` that have the form of an id, such as `UC-4`.
pub fn ids_in(tree: &Tree, text: Span) -> impl Iterator<Item = Span> {
    shape::ids(tree.slice(text)).map(|id| Span::locate(id, &tree.text))
}
