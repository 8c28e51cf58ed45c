//! Out-of-sample accuracy on the public sets.

use reqlens::models::Choice;
use reqlens::models::evaluation::evaluate;

use crate::sets;

#[test]
#[ignore = "needs REQLENS_DATA"]
fn the_rule_models_reach_their_floors() {
    let sets = sets::all();
    for (model, name, floor) in [
        ("fuzzy-cocomo", "nasa93", 55.0),
        ("fuzzy-cocomo:inference=mamdani", "nasa93", 55.0),
        ("associative-rules", "nasa93", 45.0),
        ("associative-rules", "desharnais", 45.0),
        ("associative-rules", "maxwell", 45.0),
    ] {
        let set = sets.iter().find(|set| set.name == name).unwrap();
        let models = [Choice::parse(model).unwrap()];
        let sa = evaluate(&set.data, &models, set.scheme, 1, &|_| ()).unwrap().scores[0].metrics.sa;
        assert!(sa >= floor, "{model} on {name}: {sa}");
    }
}
