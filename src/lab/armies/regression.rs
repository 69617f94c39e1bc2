//! Logistic regression: how much each measure of a battle adds to the odds of winning it.

use bevy_rapier3d::na::{DMatrix, DVector};

const STEPS: u32 = 60;

pub(super) struct Fit {
    pub weights: DVector<f64>,
    pub covariance: DMatrix<f64>,
}

/// Each row is a battle, and `outcomes` are from 0 to 1. `priors` are each weight's mean and standard deviation beforehand,
/// which keep it finite when one side wins every battle.
pub(super) fn fit(rows: &DMatrix<f64>, outcomes: &DVector<f64>, priors: &[(f64, f64)]) -> Fit {
    let means = DVector::from_iterator(priors.len(), priors.iter().map(|(mean, _)| *mean));
    let precision = DVector::from_iterator(priors.len(), priors.iter().map(|(_, deviation)| deviation.powi(-2)));
    let mut fit = Fit { weights: DVector::zeros(priors.len()), covariance: DMatrix::zeros(priors.len(), priors.len()) };
    // Newton's method.
    for _ in 0..STEPS {
        let chances = (rows * &fit.weights).map(|odds| 1.0 / (1.0 + (-odds).exp()));
        let slope = rows.tr_mul(&(outcomes - &chances)) - precision.component_mul(&(&fit.weights - &means));
        let weighted = DMatrix::from_fn(rows.nrows(), rows.ncols(), |row, column| {
            rows[(row, column)] * chances[row] * (1.0 - chances[row])
        });
        let Some(covariance) = (rows.tr_mul(&weighted) + DMatrix::from_diagonal(&precision)).try_inverse() else {
            break;
        };
        let step = &covariance * slope;
        // A full step can overshoot while the odds are extreme.
        fit.weights += &step / (step.amax() / 3.0).max(1.0);
        fit.covariance = covariance;
        if step.amax() < 1e-6 {
            break;
        }
    }
    fit
}
