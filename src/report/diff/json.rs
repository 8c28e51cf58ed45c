use serde_json::{Value, json};

use super::Compared;
use crate::analysis::Analysis;
use crate::diff::{Breach, Kind, Row};

pub fn json(projects: &[Compared]) -> String {
    let delta = projects.iter().fold(0.0, |sum, project| sum + project.diff.delta());
    let scope = projects.iter().fold(0.0, |sum, project| sum + project.diff.scope());
    let projects: Vec<Value> = projects.iter().map(project).collect();
    format!("{:#}\n", json!({"version": 1, "delta": delta, "scope": scope, "projects": projects}))
}

fn project(compared: &Compared) -> Value {
    let diff = &compared.diff;
    let hours = |side: &Analysis| {
        let total = &side.estimate.total;
        json!({"estimate": total.estimate, "low": total.low(), "high": total.high()})
    };
    let gate = |(breach, message): (&Breach, String)| {
        let name = if matches!(breach, Breach::Budget(_)) { "budget" } else { "max-increase" };
        json!({"gate": name, "message": message})
    };
    let failed: Vec<Value> =
        compared.breaches.iter().zip(compared.breach_sentences()).map(gate).collect();
    let hourly = compared.latest.project.settings.hourly_cost.as_ref();
    json!({
        "name": compared.latest.project.name,
        "root": compared.root,
        "before": diff.before,
        "after": diff.after,
        "delta": diff.delta(),
        "scope": diff.scope(),
        "percent": diff.percent(diff.delta()),
        "cost": compared.cost(diff.delta()),
        "currency": hourly.map(|hourly| &hourly.currency),
        "added": diff.sum(Kind::Added, |row| row.delta),
        "changed": diff.sum(Kind::Changed, |row| row.delta),
        "removed": diff.sum(Kind::Removed, |row| row.delta),
        "rework": diff.rework(),
        "not_refunded": diff.spent,
        "hours": compared.sides[1].map(hours),
        "failed_gates": failed,
        "warnings": compared.doubts(),
        "rows": diff.rows.iter().map(|it| row(compared, it)).collect::<Vec<_>>(),
    })
}

fn row(compared: &Compared, row: &Row) -> Value {
    let (block, place) = (compared.subject(row), compared.block(row));
    let file = place.map(|(side, id)| match (&*compared.root, &side.project.file(id).path) {
        (".", path) => path.to_string(),
        (root, path) => format!("{root}/{path}"),
    });
    json!({
        "kind": row.kind.name(),
        "id": block.and_then(|block| block.id()),
        "title": block.map_or(row.kind.name(), |block| block.title()),
        "file": file,
        "line": place.map(|(side, id)| side.project.placed(id).line + 1),
        "delta": row.delta,
        "scope": row.scope,
        "cost": compared.cost(row.delta),
        "rework": row.rework,
        "reasons": compared.reasons(row),
    })
}
