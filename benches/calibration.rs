//! The default model's accuracy, ranges and speed on one core. Needs `REQLENS_DATA`.

#[path = "../tests/common/replays.rs"]
mod replays;
#[path = "../tests/common/sets.rs"]
mod sets;

use std::time::Instant;

use reqlens::models::evaluation::{Score, evaluate};
use reqlens::models::statistics::{mean, median};
use reqlens::models::{Choice, DEFAULT};

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    large_table();
    let sets = sets::all();
    accuracy(&sets);
    for known in [1, 3, 5, 10] {
        let covered: Vec<f64> =
            sets.iter().map(|set| replays::coverage_with(&set.data, known)).collect();
        println!("With {known} past projects the range covers {:.1}%", mean(&covered));
    }
    let shuffled = sets
        .iter()
        .map(|set| replays::against_plain_rate(&replays::with_shuffled_inputs(&set.data)));
    let (own, plain): (Vec<f64>, Vec<f64>) = shuffled.unzip();
    println!(
        "With shuffled inputs: SA {:.1}, and {:.1} for the median rate",
        mean(&own),
        mean(&plain)
    );
}

fn large_table() {
    let data = replays::simulated(5000, 0, |_, noise| 10.0 * noise.exp());
    let start = Instant::now();
    std::hint::black_box(Choice::parse(DEFAULT).unwrap().model.fit(&data, 0).unwrap());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
    println!(
        "5,000 rows fit in {:.2} s; peak memory {}",
        start.elapsed().as_secs_f64(),
        peak.trim()
    );
}

fn accuracy(sets: &[sets::Set]) {
    let models = [DEFAULT, "median-rate"].map(|name| Choice::parse(name).unwrap());
    println!(
        "| Set | SA | Median rate's SA | In range | High/low | Seconds |\n|---|--:|--:|--:|--:|--:|"
    );
    let mut scores = Vec::new();
    for set in sets {
        let mut both = evaluate(&set.data, &models, set.scheme, 0, &|_| ()).unwrap().scores;
        let (own, plain) = (both[0].metrics, both[1].metrics);
        println!(
            "| {} | {:.1} | {:.1} | {:.0}% | {:.1} | {:.2} |",
            set.name, own.sa, plain.sa, own.coverage, own.width, both[0].seconds
        );
        scores.push(both.swap_remove(0));
    }
    let each = |figure: fn(&Score) -> f64| scores.iter().map(figure).collect::<Vec<f64>>();
    println!(
        "Mean SA {:.2}, in range {:.1}%, median high/low {:.2}, {:.2} s in all",
        mean(&each(|score| score.metrics.sa)),
        mean(&each(|score| score.metrics.coverage)),
        median(&each(|score| score.metrics.width)),
        each(|score| score.seconds).iter().sum::<f64>(),
    );
}
