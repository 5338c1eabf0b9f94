//! `sim`.
use super::*;
use crate::arguments::Sim;
pub fn sim(project: &Project, sim: &Sim) -> Outcome {
    let sets: Vec<_> =
        sim.sets.iter().map(|(path, ron)| trellis_content::Override { path: path.clone(), ron: ron.clone() }).collect();
    let loaded = Loaded::new(project.sources(known(project, &sim.game)?)?, &sets)?;
    let plan = trellis_core::simulation::Plan {
        bot: sim.bot.clone(),
        options: sim.options.iter().cloned().collect(),
        record: sim.record.is_some(),
    };
    plan.check(&loaded)?;
    let runs = Mutex::new(Vec::new());
    spread(sim.seed..sim.seed + sim.runs.get(), sim.jobs, |seed| {
        let (mut run, replay) = plan.play(&loaded, seed, &Default::default()).unwrap();
        if let (Some(replay), Some(folder)) = (replay, &sim.record) {
            write(&folder.join(format!("{seed}.replay.json")), replay.to_bytes()).ok();
        }
        eprintln!(
            "seed {seed}: {} ticks {} progress {} {:?} {:?} {}",
            run.outcome,
            run.ticks,
            run.progress,
            run.labels,
            run.metrics,
            run.error.as_deref().unwrap_or("")
        );
        if !sim.json {
            run.curve.clear();
        }
        runs.lock().unwrap().push(run);
    });
    let runs = runs.into_inner().unwrap();
    eprintln!("{} wins of {}", runs.iter().filter(|run| run.outcome == "win").count(), runs.len());
    if sim.json {
        print(serde_json::json!({ "runs": runs }));
    }
    Ok(())
}
