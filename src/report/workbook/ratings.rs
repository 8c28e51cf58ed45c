//! The cost drivers, rated once for both methods.

use rust_xlsxwriter::{DataValidation, DataValidationRule};

use super::Result;
use super::sheet::{Cell, Sheet, Shown, formula, input, text};
use crate::drivers::{DriverId, Karner, Ratings, Usp};

pub fn usp_code(usp: Usp) -> String {
    match usp {
        Usp::F(number) => format!("F{number}"),
        Usp::E(number) => format!("E{number}"),
    }
}

/// A cell of another sheet that shows a driver's rating.
pub fn rating(id: DriverId, ratings: &Ratings) -> Cell {
    formula(format!("INDEX(Driver_rating,{})", id.0 + 1), ratings.get(id), Shown::Plain)
}

pub fn sheet(ratings: &Ratings) -> Result<Sheet> {
    let about = "Rate each driver from 0 to 5. The UCP and USP sheets both read these ratings.";
    let mut sheet =
        Sheet::new("Ratings", "Cost drivers", about, &[24, 8, 9, 9, 9, 6, 6, 50, 32, 56])?;
    sheet.list_headings(&[
        "Driver",
        ">Rating",
        ">Unrated",
        ">T weight",
        ">E weight",
        "UCP",
        "USP",
        "What it rates",
        "0 means",
        "5 means",
    ])?;
    for id in DriverId::all() {
        let driver = id.driver();
        let [technical, environmental] = match driver.karner {
            Some(Karner::T(_, weight)) => [input(weight), Cell::Blank],
            Some(Karner::E(_, weight)) => [Cell::Blank, input(weight)],
            None => [Cell::Blank, Cell::Blank],
        };
        let cells = [
            text(driver.name),
            input(ratings.get(id)),
            Cell::Number(driver.unrated()),
            technical,
            environmental,
            driver.code().map_or(Cell::Blank, text),
            driver.usp.map(usp_code).map_or(Cell::Blank, text),
        ];
        sheet.row(cells.into_iter().chain(driver.meaning.map(text)))?;
    }
    sheet.name_columns(&[
        ("Driver_rating", 'B'),
        ("Driver_unrated", 'C'),
        ("Driver_T_weight", 'D'),
        ("Driver_E_weight", 'E'),
        ("Driver_UCP_code", 'F'),
        ("Driver_USP_code", 'G'),
    ]);
    let valid = DataValidation::new().allow_decimal_number(DataValidationRule::Between(0.0, 5.0));
    sheet.worksheet.add_data_validation(Sheet::FIRST_ENTRY - 1, 1, sheet.rows - 1, 1, &valid)?;
    Ok(sheet)
}
