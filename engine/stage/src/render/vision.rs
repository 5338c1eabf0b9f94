//! Colour-blind correction: what one kind of cone would miss is moved into channels that can be told apart.

use glam::Mat3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vision {
    #[default]
    Typical,
    Protanopia,
    Deuteranopia,
    Tritanopia,
}

impl Vision {
    /// The matrix that corrects a colour.
    pub fn correction(self) -> Mat3 {
        let shift = match self {
            Self::Tritanopia => rows([[0.0, 0.0, 0.7], [0.0, 0.0, 0.7], [0.0, 0.0, 0.0]]),
            _ => rows([[0.0, 0.0, 0.0], [0.7, 1.0, 0.0], [0.7, 0.0, 1.0]]),
        };
        Mat3::IDENTITY + shift * (Mat3::IDENTITY - self.simulation())
    }

    /// Roughly what is seen: a projection that merges the two primaries that are confused.
    fn simulation(self) -> Mat3 {
        match self {
            Self::Typical => Mat3::IDENTITY,
            Self::Protanopia => rows([[0.11, 0.89, 0.0], [0.11, 0.89, 0.0], [0.0, 0.0, 1.0]]),
            Self::Deuteranopia => rows([[0.29, 0.71, 0.0], [0.29, 0.71, 0.0], [-0.02, 0.02, 1.0]]),
            Self::Tritanopia => rows([[1.0, 0.14, -0.14], [0.0, 0.86, 0.14], [0.0, 0.86, 0.14]]),
        }
    }
}

fn rows(rows: [[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&rows).transpose()
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn confused_colours_move_apart_and_greys_stay() {
        for (vision, confusion) in [
            (Vision::Protanopia, Vec3::new(0.89, -0.11, 0.0)),
            (Vision::Deuteranopia, Vec3::new(0.71, -0.29, 0.02)),
            (Vision::Tritanopia, Vec3::new(0.14, -0.14, 0.86)),
        ] {
            assert!((vision.simulation() * confusion).length() < 0.01, "{vision:?}");
            assert!((vision.simulation() * vision.correction() * confusion).length() > 0.3, "{vision:?}");
            assert!((vision.correction() * Vec3::ONE).abs_diff_eq(Vec3::ONE, 1e-4), "{vision:?}");
        }
    }
}
