//! The results as Markdown tables.

use std::time::Instant;

use reqlens::models::Choice;
use reqlens::models::evaluation::Score;
use reqlens::models::statistics::{mean, variance};
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::claims::{self, Claims};
use crate::{Results, SEED};

/// Each elaborate method, and the plainer one that it should improve on.
const PAIRS: [(&str, &str); 6] = [
    ("ann-cocomo", "cocomo2"),
    ("pso-ann-cocomo", "ann-cocomo"),
    ("mlp", "linear"),
    ("kmeans-mlp", "mlp"),
    ("em-mlp", "mlp"),
    ("analogy-firefly", "analogy"),
];

pub fn all(results: &Results) -> [(&'static str, String); 4] {
    let sa = |score: &Score| format!("{:.1}", score.metrics.sa);
    let relative =
        |score: &Score| format!("{:.2} / {:.0}", score.metrics.mmre, score.metrics.pred25);
    [
        ("sa", by_set(results, sa, claims::SA)),
        ("summary", summary(results)),
        ("relative", by_set(results, relative, claims::RELATIVE)),
        ("gains", gains(results)),
    ]
}

fn line(first: &str, cells: impl IntoIterator<Item = String>) -> String {
    let cells: String = cells.into_iter().map(|cell| format!(" {cell} |")).collect();
    format!("| {first} |{cells}\n")
}

fn heading(first: &str, titles: &[&str]) -> String {
    line(first, titles.iter().map(|&title| title.to_owned()))
        + &format!("|---|{}\n", "--:|".repeat(titles.len()))
}

fn scored_models(results: &Results) -> impl Iterator<Item = &Choice> {
    results.models.iter().filter(|model| results.scores(&model.name).any(|score| score.is_some()))
}

fn by_set(results: &Results, cell: impl Fn(&Score) -> String, claims: Claims) -> String {
    let sets: Vec<&str> = results.sets.iter().map(|(set, _)| set.name.as_str()).collect();
    let mut table = heading("Model", &sets);
    for Choice { name, .. } in scored_models(results) {
        let cells = results.scores(name).map(|score| score.map(&cell).unwrap_or_default());
        table += &line(&format!("`{name}`"), cells);
        for (_, claimed) in claims.iter().filter(|(model, _)| model == name) {
            let on = |set| claimed.iter().find(|(name, _)| name == set);
            let cells = sets.iter().map(|set| on(set).map(|(_, figure)| format!("*{figure}*")));
            table += &line("*claimed*", cells.map(Option::unwrap_or_default));
        }
    }
    table
}

fn summary(results: &Results) -> String {
    let titles =
        ["Sets", "Mean SA", "Over `median-rate`", "Range held", "High / low", "One fit, ms"];
    let mut table = heading("Model", &titles);
    for choice in scored_models(results) {
        let scores: Vec<&Score> = results.scores(&choice.name).flatten().collect();
        let mean_of =
            |figure: fn(&Score) -> f64| mean(&scores.iter().map(|s| figure(s)).collect::<Vec<_>>());
        let lead = sa_gains(results, &choice.name, "median-rate");
        let cells = [
            scores.len().to_string(),
            format!("{:.1}", mean_of(|score| score.metrics.sa)),
            if lead.is_empty() { String::new() } else { format!("{:+.1}", mean(&lead)) },
            format!("{:.0}%", mean_of(|score| score.metrics.coverage)),
            format!("{:.1}", mean_of(|score| score.metrics.width)),
            fit_seconds(results, choice).map(|s| format!("{:.1}", s * 1e3)).unwrap_or_default(),
        ];
        table += &line(&format!("`{}`", choice.name), cells);
    }
    table
}

/// The quickest of five fits on all of nasa93, for a model that fits it.
fn fit_seconds(results: &Results, choice: &Choice) -> Option<f64> {
    let (set, scores) = results.sets.iter().find(|(set, _)| set.name == "nasa93")?;
    scores.iter().find(|score| score.name == choice.name)?;
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(choice.model.fit(&set.data, SEED).unwrap());
        start.elapsed().as_secs_f64()
    };
    (0..5).map(time).reduce(f64::min)
}

/// How much more SA one model has than another, on each set that both fit.
fn sa_gains(results: &Results, model: &str, plain: &str) -> Vec<f64> {
    let pairs = results.scores(model).zip(results.scores(plain));
    pairs.filter_map(|(model, plain)| Some(model?.metrics.sa - plain?.metrics.sa)).collect()
}

fn gains(results: &Results) -> String {
    let mut table =
        heading("Model, against its plain form", &["SA gained", "Sets won", "Sets lost"]);
    for (model, plain) in PAIRS {
        let gains = sa_gains(results, model, plain);
        let freedom = gains.len() as f64 - 1.0;
        let Ok(t) = StudentsT::new(0.0, 1.0, freedom) else { continue };
        let margin = t.inverse_cdf(0.975) * (variance(&gains) / freedom).sqrt();
        let by_half_a_point = |sign: f64| gains.iter().filter(|&gain| gain * sign > 0.5).count();
        let cells = [
            format!("{:+.1} ± {margin:.1}", mean(&gains)),
            format!("{} of {}", by_half_a_point(1.0), gains.len()),
            by_half_a_point(-1.0).to_string(),
        ];
        table += &line(&format!("`{model}` against `{plain}`"), cells);
    }
    table
}
