//! The public benchmark sets, from the folder that `REQLENS_DATA` names.

// Each test and benchmark uses its own part of this module.
#![allow(dead_code)]

use std::path::PathBuf;

use reqlens::history::{Dataset, Selection, Table};
use reqlens::models::folds::Scheme;

pub struct Set {
    pub name: String,
    pub data: Dataset,
    pub scheme: Scheme,
}

#[derive(serde::Deserialize)]
struct Listed {
    name: String,
    file: String,
    effort: String,
    size: String,
    inputs: Vec<String>,
    categorical: Vec<String>,
    cv: String,
}

pub fn folder() -> PathBuf {
    PathBuf::from(std::env::var_os("REQLENS_DATA").expect("set REQLENS_DATA")).join("effort")
}

pub fn load(file: &str, selection: &Selection) -> Dataset {
    let bytes = std::fs::read(folder().join(file)).unwrap();
    Table::read(&bytes).unwrap().load(selection).unwrap().data
}

/// The twelve sets, each with its own columns and scheme.
pub fn all() -> Vec<Set> {
    let listed: Vec<Listed> =
        serde_json::from_slice(&std::fs::read(folder().join("sets.json")).unwrap()).unwrap();
    let set = |Listed { name, file, effort, size, inputs, categorical, cv }| {
        let selection = Selection {
            effort: Some(effort),
            size: Some(size),
            inputs: Some(inputs),
            categorical,
            ..Selection::default()
        };
        Set { name, data: load(&file, &selection), scheme: cv.parse().unwrap() }
    };
    listed.into_iter().map(set).collect()
}
