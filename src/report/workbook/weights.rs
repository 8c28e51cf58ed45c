//! The published tables that turn a count into points, and the fuzzy line through each.

use super::Result;
use super::sheet::{Cell, Sheet, Shown, formula, input, text};
use crate::size::{Scale, actor_points};
use crate::spec::ActorKind;

pub const ACTOR_KINDS: [ActorKind; 3] = [ActorKind::Api, ActorKind::Protocol, ActorKind::Person];

/// It starts the names of the table's columns.
pub fn key(scale: Scale) -> &'static str {
    match scale {
        Scale::Actor => "Actor",
        Scale::Condition => "Condition",
        Scale::Scenario => "Scenario",
        Scale::Postcondition => "Postcondition",
        Scale::Transactions => "Transactions",
    }
}

pub fn title(scale: Scale) -> &'static str {
    match scale {
        Scale::Actor => "Actors, by data items",
        Scale::Condition => "Preconditions, rules and exceptions, by expressions",
        Scale::Scenario => "Scenarios, by steps and entities",
        Scale::Postcondition => "Postconditions, by entities",
        Scale::Transactions => "Use cases, by transactions",
    }
}

/// `Average: 4 to 7`
pub fn class_name(scale: Scale, class: usize) -> String {
    const NAMES: [&str; 5] = ["Very simple", "Simple", "Average", "Complex", "Very complex"];
    let classes = scale.classes();
    let (name, lowest) = (NAMES[class + (NAMES.len() - classes.len()) / 2], classes[class].0);
    match classes.get(class + 1) {
        Some((next, _)) if next - 1 == lowest => format!("{name}: {lowest}"),
        Some((next, _)) => format!("{name}: {lowest} to {}", next - 1),
        None => format!("{name}: {lowest} or more"),
    }
}

/// The formula for the crisp weight of a count.
pub fn crisp(scale: Scale, count: &str) -> String {
    format!("LOOKUP(MAX({count},1),{0}_from,{0}_weight)", key(scale))
}

pub fn fuzzy(scale: Scale, count: &str) -> String {
    format!(
        "LOOKUP({count},{0}_start,{0}_base)+{count}*LOOKUP({count},{0}_start,{0}_slope)",
        key(scale)
    )
}

/// A row of a method's worksheet: a class, its weight, how many of `counts` are in it, and their
/// points. `range` names the counts, and `filter` holds further criteria for `COUNTIFS`.
pub fn class_row(
    scale: Scale,
    class: usize,
    counts: &[u32],
    range: &str,
    filter: &str,
) -> [Cell; 4] {
    let classes = scale.classes();
    let lowest = if class == 0 { 0 } else { classes[class].0 };
    let below = classes.get(class + 1).map(|(next, _)| format!(",{range},\"<{next}\""));
    let how_many = format!("COUNTIFS({range},\">={lowest}\"{}{filter})", below.unwrap_or_default());
    let found = counts.iter().filter(|&&count| scale.class(count) == class).count() as f64;
    let weight = classes[class].1;
    [
        text(class_name(scale, class)),
        formula(format!("INDEX({}_weight,{})", key(scale), class + 1), weight, Shown::Plain),
        formula(how_many, found, Shown::Whole),
        formula("B#*C#", weight * found, Shown::Points),
    ]
}

pub fn sheet() -> Result<Sheet> {
    let about = "Crisp size takes a class's weight. Fuzzy size follows the line through each class's centre and weight.";
    let mut sheet = Sheet::new("Weights", "Weights", about, &[58, 10, 13, 10, 12, 10, 10])?;
    sheet.headings(&["UCP: Actors, by kind", ">Weight"])?;
    for kind in ACTOR_KINDS {
        sheet.row([text(kind.name()), input(actor_points(kind))])?;
    }
    sheet.name_columns(&[("Kind_name", 'A'), ("Kind_weight", 'B')]);
    table(&mut sheet, Scale::Transactions)?;
    for scale in Scale::ALL.into_iter().filter(|&scale| scale != Scale::Transactions) {
        table(&mut sheet, scale)?;
    }
    Ok(sheet)
}

fn table(sheet: &mut Sheet, scale: Scale) -> Result<()> {
    let title = format!("{}: {}", scale.measure().name(), title(scale));
    sheet.headings(&[
        &title,
        ">Weight",
        ">From count",
        ">Centre",
        ">Line from",
        ">Slope",
        ">At 0",
    ])?;
    let (classes, centres, first) = (scale.classes(), scale.centres(), sheet.rows as usize + 1);
    for (class, &(lowest, weight)) in classes.iter().enumerate() {
        // The last class carries on the line that leads to it.
        let from = class.min(classes.len() - 2);
        let slope = (classes[from + 1].1 - classes[from].1) / (centres[from + 1] - centres[from]);
        let (one, next) = (first + from, first + from + 1);
        sheet.row([
            text(class_name(scale, class)),
            input(weight),
            Cell::Number(lowest.into()),
            Cell::Number(centres[class]),
            Cell::Number(if class == 0 { 0.0 } else { centres[class] }),
            formula(format!("(B{next}-B{one})/(D{next}-D{one})"), slope, Shown::Factor),
            formula("B#-F#*D#", weight - slope * centres[class], Shown::Factor),
        ])?;
    }
    for (name, column) in
        [("weight", 'B'), ("from", 'C'), ("start", 'E'), ("slope", 'F'), ("base", 'G')]
    {
        sheet.name_columns(&[(&format!("{}_{name}", key(scale)), column)]);
    }
    Ok(())
}
