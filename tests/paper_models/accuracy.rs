//! What the models reach on public data, out of sample.

use reqlens::models::Choice;
use reqlens::models::evaluation::{Score, evaluate};
use reqlens::models::folds::Scheme;

use crate::sets::{self, Set};

const LEARNED: [&str; 9] = [
    "cocomo-local",
    "ann-cocomo",
    "pso-ann-cocomo",
    "linear",
    "mlp",
    "kmeans-mlp",
    "em-mlp",
    "analogy",
    "analogy-firefly",
];

fn set(name: &str) -> Set {
    sets::all().into_iter().find(|set| set.name == name).unwrap()
}

fn scores(set: &Set, models: &[&str]) -> Vec<Score> {
    let models: Vec<_> =
        models.iter().flat_map(|name| Choice::parse_or_all(name).unwrap()).collect();
    evaluate(&set.data, &models, set.scheme, 1, &|_| {}).unwrap().scores
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn each_learned_model_is_well_clear_of_guessing() {
    for (name, fitting) in [("desharnais", 6), ("maxwell", 6), ("nasa93", 9)] {
        let scores = scores(&set(name), &LEARNED);
        assert_eq!(scores.len(), fitting);
        for score in scores {
            assert!(score.metrics.sa >= 45.0, "{} on {name}: {}", score.name, score.metrics.sa);
        }
    }
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn both_networks_beat_plain_cocomo2() {
    let scores = scores(&set("nasa93-dem"), &["cocomo2", "ann-cocomo", "pso-ann-cocomo"]);
    let [plain, descent, swarm] = [0, 1, 2].map(|model| scores[model].metrics.sa);
    assert!(descent > plain && swarm > plain, "{descent} and {swarm} against {plain}");
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn the_number_of_threads_changes_no_estimate() {
    let set = Set { scheme: Scheme::Folds { folds: 4, repeats: 1 }, ..set("nasa93") };
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let scores = pool.install(|| scores(&set, &["all"]));
        scores.into_iter().map(|score| (score.name, score.trials)).collect::<Vec<_>>()
    });
    assert!(one.len() >= LEARNED.len());
    assert_eq!(one, two);
}
