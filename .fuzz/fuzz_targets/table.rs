//! Any ARFF or CSV table is refused, or gives rows that the default model can estimate.
#![no_main]

use reqlens::history::{Selection, Table};
use reqlens::models::{Choice, DEFAULT};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(table) = Table::read(bytes) else { return };
    let also = table.names().skip(2).take(4).map(str::to_owned).collect();
    for selection in [Selection::default(), Selection { also, ..Selection::default() }] {
        let Ok(loaded) = table.load(&selection) else { continue };
        let Ok(fitted) = Choice::parse(DEFAULT).unwrap().model.fit(&loaded.data, 0) else {
            continue;
        };
        for row in loaded.data.rows.iter().take(3) {
            assert!(row.effort > 0.0 && row.case.size > 0.0);
            assert!(
                fitted
                    .predict(&row.case)
                    .ok()
                    .is_none_or(|it| it.effort.is_finite() && it.effort > 0.0)
            );
        }
    }
});
