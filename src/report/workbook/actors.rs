//! The actors, which UCP counts once a project.

use super::Result;
use super::sheet::{Cell, Sheet, Shown, formula, input, text};
use crate::analysis::Analysis;
use crate::size::actor_points;

pub fn sheet(analysis: &Analysis) -> Result<Sheet> {
    let about = "Open is 1 while one of the actor's use cases has hours to come, and then 0.";
    let mut sheet = Sheet::new("Actors", "Actors", about, &[46, 12, 10, 10])?;
    sheet.list_headings(&["Actor", ">Kind", ">UCP", ">Open"])?;
    for actor in &analysis.estimate.scope.actors {
        sheet.row([
            text(&actor.name),
            Cell::Choice(actor.kind.name(), &["person", "protocol", "api"]),
            formula(
                "INDEX(Kind_weight,MATCH(B#,Kind_name,0))",
                actor_points(actor.kind),
                Shown::Plain,
            ),
            input(f64::from(actor.is_open)),
        ])?;
    }
    sheet.name_columns(&[("Cast_kind", 'B'), ("Cast_points", 'C'), ("Cast_open", 'D')]);
    Ok(sheet)
}
