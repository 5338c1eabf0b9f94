//! The versions of a game that one batch plays: as it is, across a sweep, or without and with a mod.

use trellis_content::Override;
use trellis_core::{Loaded, Project};

use crate::arguments::Sim;
use crate::commands::{Failure, Outcome};

const MOST_VALUES: f64 = 100.0;

pub struct Variant {
    pub name: String,
    pub loaded: Loaded,
}

/// `1..5`, `0.1..0.5:0.2` or `a,b,c`.
fn sweep_values(text: &str) -> Result<Vec<String>, String> {
    let Some((from, rest)) = text.split_once("..") else {
        return Ok(text.split(',').map(|value| value.trim().to_owned()).collect());
    };
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let number = |text: &str| text.trim().parse::<f64>().map_err(|_| format!("--sweep: \"{text}\" is not a number"));
    let (from, to, step) = (number(from)?, number(to)?, number(step)?);
    let steps = ((to - from) / step + 1e-9).floor();
    if !(0.0..MOST_VALUES).contains(&steps) {
        return Err("--sweep: the range must give 1 to 100 values; write it as FROM..TO:STEP".to_owned());
    }
    Ok((0..=steps as u32).map(|index| (((from + f64::from(index) * step) * 1e9).round() / 1e9).to_string()).collect())
}

pub fn load(project: &Project, sim: &Sim) -> Outcome<Vec<Variant>> {
    let variant = |name: String, project: &Project, extra: Option<(String, String)>| {
        let sets: Vec<_> = sim.sets.iter().cloned().chain(extra).map(|(path, ron)| Override { path, ron }).collect();
        Ok(Variant { name, loaded: Loaded::new(project.sources(&sim.game)?, &sets)? })
    };
    if let Some((path, values)) = &sim.sweep {
        let field = path.rsplit('/').next().unwrap_or(path);
        let values = sweep_values(values).map_err(Failure::Usage)?.into_iter();
        return values
            .map(|value| variant(format!("{field} = {value}"), project, Some((path.clone(), value))))
            .collect();
    }
    let mut variants = vec![variant("base".to_owned(), project, None)?];
    if let Some(path) = &sim.compare {
        let modded = Project { mods: [&project.mods[..], std::slice::from_ref(path)].concat(), ..project.clone() };
        variants.push(variant(format!("with {}", trellis_content::read_manifest(path)?.id), &modded, None)?);
    }
    Ok(variants)
}

#[cfg(test)]
mod tests {
    use super::sweep_values;

    #[test]
    fn a_sweep_reaches_its_end_without_rounding_noise() {
        assert_eq!(sweep_values("0.1..0.3:0.1").unwrap(), ["0.1", "0.2", "0.3"]);
        assert_eq!(sweep_values("3..1:-1").unwrap(), ["3", "2", "1"]);
        assert_eq!(sweep_values("true, false").unwrap(), ["true", "false"]);
        assert!(["1..2:0", "2..1", "1..x", "0..1000"].iter().all(|text| sweep_values(text).is_err()));
    }
}
