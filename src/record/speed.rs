//! How fast a game was played, from its time control.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// Lichess's classes, by the seconds for each side's first 40 moves. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Speed {
    /// Under 30 seconds.
    Ultrabullet = 1,
    /// Under 3 minutes.
    Bullet = 2,
    /// Under 8 minutes.
    Blitz = 3,
    /// Under 25 minutes.
    Rapid = 4,
    /// 25 minutes or more.
    Classical = 5,
    /// No clock, or days for each move.
    Correspondence = 6,
}

impl Speed {
    /// Reads a `TimeControl` tag: `180+2`, `600`, `40/7200:3600`, `1/86400` or `-`.
    pub fn of_time_control(text: &str) -> Option<Speed> {
        const DAY: f64 = 86_400.0;
        let first_period = text.trim().split(':').next()?;
        if first_period == "-" {
            return Some(Speed::Correspondence);
        }
        let (moves, time) = first_period.split_once('/').unwrap_or(("", first_period));
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        let seconds =
            |text: &str| text.trim().parse().ok().filter(|seconds: &f64| seconds.is_finite());
        Some(match seconds(base)? + 40.0 * seconds(increment)? {
            DAY.. if !moves.is_empty() => Speed::Correspondence,
            ..30.0 => Speed::Ultrabullet,
            ..180.0 => Speed::Bullet,
            ..480.0 => Speed::Blitz,
            ..1500.0 => Speed::Rapid,
            _ => Speed::Classical,
        })
    }
}
