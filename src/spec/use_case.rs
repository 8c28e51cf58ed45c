use super::reader::{Field, Reader, choose};
use super::{Branch, Flow, Planning, ProblemKind, Step, flow, values};
use crate::language::{Label, Language};
use crate::syntax::{StepLabel, Tree};
use crate::text::{Span, words};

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
pub enum StatedSize {
    Usp(f64),
    Ucp(f64),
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

pub(super) fn read(reader: &mut Reader) -> UseCase {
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
            Label::Share => reader.set(&mut use_case.share, field, |text, _| share(text, language)),
            Label::Size => reader.set(&mut use_case.size, field, |text, _| size(text, language)),
            Label::Transactions => reader.set(&mut use_case.transactions, field, |text, _| {
                text.parse().map_err(|_| "write a whole number, such as `4`".to_owned())
            }),
            _ => use_case.planning.read(reader, field),
        }
    }
    use_case.actors.append(&mut secondary);
    let steps = use_case.flows().flat_map(|flow| &flow.entries);
    use_case.ids_in_steps = steps.flat_map(|step| ids_in(reader.tree, step.text)).collect();
    use_case
}

fn note_main_label(reader: &mut Reader, field: Field, use_case: &mut UseCase) {
    // `Flow of events` is often only a heading over `Basic flow`.
    if reader.tree.children(field.index).next().is_none() {
        return;
    }
    let label = field.node.label.or(reader.tree.lines[field.node.line as usize].content);
    if use_case.main_label.is_some() {
        let message = "this is a second main scenario, and its steps are added to the first; make it a branch or a use case of its own";
        reader.problem(ProblemKind::RepeatedField, label, message.to_owned());
    }
    use_case.main_label.get_or_insert(label);
}

/// Words that start with a letter and end in a digit, such as `UC-4`.
pub fn ids_in(tree: &Tree, text: Span) -> impl Iterator<Item = Span> {
    let text = tree.slice(text);
    let searched = if text.bytes().any(|byte| byte.is_ascii_digit()) { text } else { &text[..0] };
    let prose = searched.split(['\n', '\r']).filter(|line| !words::trim(line).starts_with("//"));
    prose
        .flat_map(|line| {
            line.split(|c: char| !words::joins_word(c) && !matches!(c, '-' | '_' | '.'))
        })
        .map(|word| word.trim_matches(['.', '-', '_']))
        .filter(|word| {
            word.starts_with(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit())
        })
        .map(|word| Span::locate(word, &tree.text))
}

fn share(text: &str, language: &Language) -> Result<f64, String> {
    match values::leading_number(text, language)? {
        (percent, "%") if percent <= 100.0 => Ok(percent / 100.0),
        _ => Err("write a percentage from `0%` to `100%`".to_owned()),
    }
}

fn size(text: &str, language: &Language) -> Result<StatedSize, String> {
    let classes = [(5.0, &["simple"][..]), (10.0, &["average"]), (15.0, &["complex"])];
    let advice = "write `simple`, `average`, `complex`, or points such as `14 USP` or `10 UCP`";
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return choose(text, &classes).map(StatedSize::Ucp).map_err(|_| advice.to_owned());
    }
    let (points, unit) = values::leading_number(text, language)?;
    match words::key(unit).as_str() {
        "usp" => Ok(StatedSize::Usp(points)),
        "ucp" => Ok(StatedSize::Ucp(points)),
        _ => Err(advice.to_owned()),
    }
}
