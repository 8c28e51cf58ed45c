//! The figures that the papers report, to print under our own.

/// A model, and the claimed figure on each set.
pub type Claims = &'static [(&'static str, &'static [(&'static str, &'static str)])];

pub const SA: Claims = &[(
    "associative-rules",
    &[
        ("nasa93", "43.9"),
        ("cocomo81", "69.3"),
        ("desharnais", "47.9"),
        ("maxwell", "40.8"),
        ("finnish", "63.8"),
    ],
)];

/// MMRE and PRED(25).
pub const RELATIVE: Claims = &[
    ("ann-cocomo", &[("cocomo81", "mean 0.458 / 45.5"), ("nasa93", "the same")]),
    ("pso-ann-cocomo", &[("cocomo81", "mean 0.435 / 49.5"), ("nasa93", "the same")]),
    ("fuzzy-cocomo", &[("nasa93", "0.082")]),
    (
        "linear",
        &[
            ("cocomo81", "0.265 / 59"),
            ("nasa60", "0.255 / 60"),
            ("nasa93", "0.245 / 61"),
            ("desharnais", "0.235 / 63"),
            ("albrecht", "0.23 / 62"),
            ("kemerer", "0.55 / 30"),
            ("miyazaki94", "0.85 / 22"),
            ("maxwell", "0.20 / 69"),
        ],
    ),
    (
        "mlp",
        &[
            ("cocomo81", "0.205 / 66"),
            ("nasa60", "0.195 / 68"),
            ("nasa93", "0.185 / 69"),
            ("desharnais", "0.175 / 72"),
            ("albrecht", "0.232 / 66"),
            ("kemerer", "0.595 / 30"),
            ("miyazaki94", "0.15 / 87"),
            ("maxwell", "0.195 / 69"),
        ],
    ),
    (
        "kmeans-mlp",
        &[
            ("cocomo81", "0.215 / 64"),
            ("nasa60", "0.205 / 66"),
            ("nasa93", "0.195 / 68"),
            ("desharnais", "0.185 / 70"),
            ("albrecht", "0.191 / 69"),
            ("kemerer", "0.43 / 44"),
            ("miyazaki94", "0.13 / 90"),
            ("maxwell", "0.15 / 74"),
        ],
    ),
    (
        "em-mlp",
        &[
            ("cocomo81", "0.165 / 73"),
            ("nasa60", "0.155 / 75"),
            ("nasa93", "0.145 / 76"),
            ("desharnais", "0.135 / 78"),
            ("albrecht", "0.16 / 75"),
            ("kemerer", "0.4 / 48"),
            ("miyazaki94", "0.10 / 94"),
            ("maxwell", "0.14 / 79"),
        ],
    ),
    (
        "analogy-firefly",
        &[
            ("cocomo81", "0.125 / 79"),
            ("nasa60", "0.115 / 80"),
            ("nasa93", "0.105 / 82"),
            ("desharnais", "0.095 / 85"),
            ("albrecht", "0.10 / 86"),
            ("kemerer", "0.23 / 55"),
            ("miyazaki94", "0.010 / 98"),
            ("maxwell", "0.10 / 83"),
        ],
    ),
];
