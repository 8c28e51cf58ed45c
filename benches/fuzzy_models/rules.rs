use reqlens::models::evaluation::Score;
use reqlens::models::statistics::mean;
use reqlens::report::Table;

use crate::sets::{self, Set};
use crate::{score, table};

/// Each model's label, inference, defuzzifier, shape, terms and inputs.
const EXPERIMENTS: [(&str, Option<&str>, &str, u8, u8); 12] = [
    ("1b Sugeno", None, "triangle", 5, 15),
    ("1a, 2a Mamdani, centroid", Some("centroid"), "triangle", 5, 15),
    ("2b bisector", Some("bisector"), "triangle", 5, 15),
    ("2c, 3a middle", Some("middle"), "triangle", 5, 15),
    ("2d largest", Some("largest"), "triangle", 5, 15),
    ("2e smallest", Some("smallest"), "triangle", 5, 15),
    ("3b trapezoid", Some("middle"), "trapezoid", 5, 15),
    ("3c Gaussian", Some("middle"), "gaussian", 5, 15),
    ("3d bell", Some("middle"), "bell", 5, 15),
    ("3e, 4a, 5a sigmoid", Some("middle"), "sigmoid", 5, 15),
    ("4b 3 terms", Some("middle"), "sigmoid", 3, 15),
    ("5b 12 inputs", Some("middle"), "sigmoid", 5, 12),
];

fn named<const N: usize>(names: [&str; N]) -> [Set; N] {
    let mut all = sets::all();
    names.map(|name| all.remove(all.iter().position(|set| set.name == name).unwrap()))
}

fn unfired(score: &Score) -> f64 {
    100.0 * score.warned as f64 / score.trials.len() as f64
}

pub fn five_experiments() -> Table {
    let [Set { data, scheme, .. }] = named(["nasa93"]);
    let mut table = table(&["Model", "MMRE", "PRED(30)", "No rule", "SA", "SA, completed"]);
    for (label, defuzzifier, shape, terms, inputs) in EXPERIMENTS {
        let inference = defuzzifier.map(|name| format!("inference=mamdani,defuzzifier={name},"));
        let inference = inference.unwrap_or_default();
        let model = format!("fuzzy-cocomo:{inference}shape={shape},terms={terms},inputs={inputs}");
        let plain = score(&format!("{model},multipliers=none,overlap=plain"), &data, scheme);
        table.push([
            label.to_owned(),
            format!("{:.2}", plain.metrics.mmre),
            format!("{:.0}%", plain.metrics.pred30),
            format!("{:.0}%", unfired(&plain)),
            format!("{:.1}", plain.metrics.sa),
            format!("{:.1}", score(&model, &data, scheme).metrics.sa),
        ]);
    }
    table
}

pub fn support_and_confidence() -> Table {
    let names = ["nasa93", "cocomo81", "desharnais", "maxwell", "finnish"];
    let sets = named(names);
    let mut table = table(&[&["Support, confidence"], &names[..]].concat());
    for support in [0.01, 0.05, 0.1, 0.3] {
        for confidence in [0.3, 0.6, 0.9] {
            let model = format!("associative-rules:support={support},confidence={confidence}");
            let cells = sets.iter().map(|set| {
                let score = score(&model, &set.data, set.scheme);
                format!("{:.1} ({:.0}%)", score.metrics.sa, unfired(&score))
            });
            table.push([format!("{support}, {confidence}")].into_iter().chain(cells));
        }
    }
    table
}

pub fn with_and_without_search() -> Table {
    let sets = sets::all();
    let sas = |model| -> Vec<f64> {
        sets.iter().map(|set| score(model, &set.data, set.scheme).metrics.sa).collect()
    };
    let searched = sas("associative-rules");
    let mut table = table(&["The search against", "Mean gain in SA", "Better", "Worse"]);
    for other in ["associative-rules:generations=0", "median-rate"] {
        let gains: Vec<f64> = searched.iter().zip(sas(other)).map(|(a, b)| a - b).collect();
        let sets = |sign: f64| gains.iter().filter(|&gain| sign * gain > 0.5).count().to_string();
        table.push([other.to_owned(), format!("{:+.1}", mean(&gains)), sets(1.0), sets(-1.0)]);
    }
    table
}
