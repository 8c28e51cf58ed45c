use super::{DRIVERS, Driver, DriverId, Karner, Measure, Usp};

/// A project's ratings, from 0 to 5, and the adjustment factors that follow from them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ratings([Option<f64>; DRIVERS.len()]);

impl Ratings {
    pub fn set(&mut self, id: DriverId, rating: f64) {
        self.0[id.0] = Some(rating);
    }

    pub fn stated(&self, id: DriverId) -> Option<f64> {
        self.0[id.0]
    }

    /// The stated rating, or the driver's default.
    pub fn get(&self, id: DriverId) -> f64 {
        self.stated(id).unwrap_or_else(|| id.driver().unrated())
    }

    fn sum(&self, term: impl Fn(&Driver, f64) -> Option<f64>) -> f64 {
        DriverId::all().filter_map(|id| term(id.driver(), self.get(id))).sum()
    }

    /// Karner's technical complexity factor.
    pub fn tcf(&self) -> f64 {
        0.6 + 0.01
            * self.sum(|driver, rating| match driver.karner {
                Some(Karner::T(_, weight)) => Some(weight * rating),
                _ => None,
            })
    }

    /// Karner's environmental complexity factor.
    pub fn ecf(&self) -> f64 {
        1.4 - 0.03
            * self.sum(|driver, rating| match driver.karner {
                Some(Karner::E(_, weight)) => Some(weight * rating),
                _ => None,
            })
    }

    /// USP's technical adjustment factor.
    pub fn fta(&self) -> f64 {
        0.65 + 0.01
            * self.sum(|driver, rating| matches!(driver.usp, Some(Usp::F(_))).then_some(rating))
    }

    /// USP's environmental adjustment factor.
    pub fn faa(&self) -> f64 {
        0.01 * self.sum(|driver, rating| matches!(driver.usp, Some(Usp::E(_))).then_some(rating))
    }

    /// Adjusted points for one unadjusted point.
    pub fn adjustment(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Usp => self.fta() - self.faa(),
            Measure::Ucp => self.tcf() * self.ecf(),
        }
    }

    /// The adjustment, against that of a project with nothing rated.
    pub fn relative_adjustment(&self, measure: Measure) -> f64 {
        self.adjustment(measure) / Self::default().adjustment(measure)
    }

    /// What the ratings multiply hours by: Karner's factors against their unrated values, and
    /// 1% a point for the drivers that only USP has. It is 1 when nothing is rated.
    pub fn multiplier(&self) -> f64 {
        let usp_only = self.sum(|driver, rating| driver.karner.is_none().then_some(rating - 3.0));
        self.relative_adjustment(Measure::Ucp) * (1.0 + 0.01 * usp_only)
    }

    /// The same for a rate per adjusted point. With USP that method's own factors lead, and
    /// Karner's add only the drivers that it lacks, so none counts twice.
    pub fn multiplier_per(&self, measure: Measure) -> f64 {
        if measure != Measure::Usp {
            return self.multiplier();
        }
        let mut karner_only = Self::default();
        for id in DriverId::all().filter(|id| id.driver().usp.is_none()) {
            karner_only.set(id, self.get(id));
        }
        self.relative_adjustment(Measure::Usp) * karner_only.multiplier()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(ratings: &[(&str, f64)]) -> Ratings {
        let mut all = Ratings::default();
        for (name, rating) in ratings {
            all.set(DriverId::named(name).unwrap(), *rating);
        }
        all
    }

    #[test]
    fn unrated_drivers_change_nothing() {
        let none = Ratings::default();
        assert!((none.tcf() - 1.02).abs() < 1e-12 && (none.ecf() - 0.905).abs() < 1e-12);
        assert_eq!((none.multiplier(), none.multiplier_per(Measure::Usp)), (1.0, 1.0));
    }

    #[test]
    fn names_and_codes_reach_the_same_drivers() {
        let ratings = rated(&[("Performance", 4.0), ("t11", 5.0), ("E06", 2.0)]);
        assert!((ratings.multiplier() - 1.09766).abs() < 1e-5);
    }

    #[test]
    fn every_driver_moves_hours_in_its_published_direction() {
        for id in DriverId::all() {
            let ratings = rated(&[(id.driver().name, 4.0)]);
            let helps = matches!(id.driver().karner, Some(Karner::E(_, weight)) if weight > 0.0);
            for multiplier in [ratings.multiplier(), ratings.multiplier_per(Measure::Usp)] {
                assert_eq!(multiplier.total_cmp(&1.0), if helps { 0.cmp(&1) } else { 1.cmp(&0) });
            }
        }
    }
}
