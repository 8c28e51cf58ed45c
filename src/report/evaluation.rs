//! The result of cross-validating models.

use serde::Serialize;

use super::{Align, Table, remarks};
use crate::history::{Loaded, UnitSource};
use crate::models::evaluation::{Evaluation, Score};
use crate::models::metrics::Metrics;
use crate::text::escape;
use crate::text::number::{counted, decimal, rounded};

type Figure = (&'static str, fn(&Score) -> String);

const MAIN: [Figure; 7] = [
    ("SA", |score| format!("{:.1}%", score.metrics.sa)),
    ("MAR", |score| rounded(score.metrics.mar)),
    ("MMRE", |score| format!("{:.2}", score.metrics.mmre)),
    ("MdMRE", |score| format!("{:.2}", score.metrics.mdmre)),
    ("PRED(25)", |score| format!("{:.0}%", score.metrics.pred25)),
    ("In range", |score| format!("{:.0}%", score.metrics.coverage)),
    ("High/low", |score| format!("{:.1}", score.metrics.width)),
];

const FURTHER: [Figure; 9] = [
    ("MMER", |score| format!("{:.2}", score.metrics.mmer)),
    ("PRED(30)", |score| format!("{:.0}%", score.metrics.pred30)),
    ("VAF", |score| format!("{:.0}%", score.metrics.vaf)),
    ("MARE", |score| format!("{:.0}%", score.metrics.mare)),
    ("VARE", |score| format!("{:.0}%", score.metrics.vare)),
    ("Correlation", |score| format!("{:.2}", score.metrics.correlation)),
    ("Class", |score| format!("{:.0}%", score.metrics.class_accuracy)),
    ("Effect", |score| format!("{:.1}", score.metrics.effect_size)),
    ("Enhanced SA", |score| format!("{:.1}%", score.metrics.enhanced_sa)),
];

pub fn text(file: &str, loaded: &Loaded, evaluation: &Evaluation) -> String {
    let data = &loaded.data;
    let mut lines = vec![
        format!(
            "{file}: {}, tested {}",
            counted(data.rows.len(), "project"),
            evaluation.scheme.in_words()
        ),
        format!(
            "Effort: {} ({}). Size: {} ({}).",
            loaded.columns.effort,
            data.effort_unit.name(),
            loaded.columns.size,
            data.size_unit.name()
        ),
        format!(
            "Inputs: {}",
            if data.columns.is_empty() {
                "the size alone".to_owned()
            } else {
                inputs(loaded).join(", ")
            }
        ),
    ];
    if loaded.columns.unit_source == UnitSource::Assumed && data.effort_unit.hours().is_some() {
        let unit = data.effort_unit.in_full();
        lines.push(format!("The table names no unit of effort, so it is taken to be {unit}."));
    }
    if !loaded.left_out.is_empty() {
        lines.push(format!(
            "Left out: {}. Add with --inputs only what is known before a project starts.",
            loaded.left_out.join(", ")
        ));
    }
    let mut notes = vec![format!(
        "SA is the share of guessing's mean error ({} {}) that a model removes. About 80% should be in range.",
        decimal(evaluation.guessing.mar, 1),
        data.effort_unit.name()
    )];
    notes.extend(evaluation.scores.iter().filter_map(|score| {
        Some(format!(
            "{} warned about {} of its {} estimates, first with: {}",
            score.name,
            score.warned,
            score.trials.len(),
            score.first_warning.as_ref()?
        ))
    }));
    notes.extend(remarks::lacks(
        evaluation.skipped.iter().map(|(name, lack)| (name.as_str(), lack)),
    ));
    let ranked = evaluation.ranked();
    [
        paragraph(&lines),
        table(&ranked, &MAIN),
        table(&ranked, &FURTHER),
        paragraph(&notes),
        paragraph(&[evaluation.verdict().sentence]),
    ]
    .join("\n")
}

fn paragraph(lines: &[String]) -> String {
    lines.iter().map(|line| escape::terminal(line).into_owned() + "\n").collect()
}

fn table(ranked: &[&Score], figures: &[Figure]) -> String {
    let mut columns = vec![("Model", Align::Left)];
    columns.extend(figures.iter().map(|&(name, _)| (name, Align::Right)));
    let mut table = Table::new(&columns);
    for score in ranked {
        table.push(
            [score.name.clone()].into_iter().chain(figures.iter().map(|(_, figure)| figure(score))),
        );
    }
    table.text()
}

fn inputs(loaded: &Loaded) -> Vec<&str> {
    loaded.data.columns.iter().map(|column| column.name.as_str()).collect()
}

#[derive(Serialize)]
struct ModelJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    metrics: Metrics,
    warned: usize,
    seconds: f64,
}

/// Models stand in the order in which they were asked for, with the baselines last.
pub fn json(file: &str, loaded: &Loaded, evaluation: &Evaluation) -> String {
    use serde_json::json;

    let models = evaluation.scores.iter().map(|score| ModelJson {
        name: &score.name,
        metrics: score.metrics,
        warned: score.warned,
        seconds: score.seconds,
    });
    let skipped = evaluation
        .skipped
        .iter()
        .map(|(name, lack)| json!({"name": name, "needs": lack.needs, "remedy": lack.remedy}));
    let warnings = loaded
        .warnings
        .iter()
        .map(|warning| json!({"line": warning.line, "message": warning.fault.to_string()}));
    let verdict = evaluation.verdict();
    let document = json!({
        "version": 1,
        "table": file,
        "rows": loaded.data.rows.len(),
        "effort": {"column": loaded.columns.effort, "unit": loaded.data.effort_unit.name()},
        "size": {"column": loaded.columns.size, "unit": loaded.data.size_unit.name()},
        "inputs": inputs(loaded),
        "left_out": loaded.left_out,
        "cv": evaluation.scheme.to_string(),
        "seed": evaluation.seed,
        "marp0": evaluation.guessing.mar,
        "models": models.collect::<Vec<_>>(),
        "skipped": skipped.collect::<Vec<_>>(),
        "warnings": warnings.collect::<Vec<_>>(),
        "recommended": verdict.model,
        "verdict": verdict.sentence,
    });
    format!("{document:#}\n")
}
