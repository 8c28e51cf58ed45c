//! What holds for several models is said once.

use crate::models::Lack;

/// Each distinct remark with the models that it is about, in the order in which they come.
pub fn grouped<'a, T: PartialEq>(
    remarks: impl IntoIterator<Item = (&'a str, T)>,
) -> Vec<(Vec<&'a str>, T)> {
    let mut groups: Vec<(Vec<&str>, T)> = Vec::new();
    for (model, remark) in remarks {
        match groups.iter_mut().find(|(_, earlier)| *earlier == remark) {
            Some((models, _)) => models.push(model),
            None => groups.push((vec![model], remark)),
        }
    }
    groups
}

/// One sentence for each thing that models lack.
pub fn lacks<'a>(lacks: impl IntoIterator<Item = (&'a str, &'a Lack)>) -> Vec<String> {
    let sentence = |(models, lack): (Vec<&str>, &Lack)| match models.as_slice() {
        [model] => format!("{model} {lack}."),
        models => format!("Each of {} {lack}.", models.join(", ")),
    };
    grouped(lacks).into_iter().map(sentence).collect()
}
