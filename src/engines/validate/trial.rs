//! A sweep made of a set of worlds and a referee.

use num_bigint::BigUint;

use super::{Plan, Position, Sweep, Tally, Witness};
use crate::model::{Error, Finding, Label, Result, known};

/// A set of worlds in a fixed order, cut into blocks of some milliseconds' work.
pub trait Worlds<World>: Sync {
    /// The set in words, as a plural: "the consistent tables with 2 elements and 3 stages".
    fn scope(&self) -> String;

    /// How many worlds it has.
    fn size(&self) -> BigUint;

    /// About how many of them are visited.
    fn visits(&self) -> BigUint {
        self.size()
    }

    /// The number of blocks, saturating.
    fn blocks(&self) -> u64;

    /// Visits the worlds of `block`, each with the number of worlds that it stands for.
    fn visit(&self, block: u64, visitor: &mut dyn FnMut(&World, u64) -> Result<()>) -> Result<()>;

    /// Worlds that are a step simpler than `world`, most promising first.
    fn simpler(&self, world: &World) -> Result<Vec<World>>;
}

/// Judges one variant of a construction in single worlds.
pub trait Referee: Sync {
    /// A given learner, with whatever else the construction needs.
    type World: Clone;

    /// The claims.
    fn claims(&self) -> Vec<Label>;

    /// The names of the figures that are summed.
    fn measures(&self) -> Vec<String>;

    /// A function that fills in an [`Examination`], and tells whether the world meets the premises. It may keep storage
    /// between worlds. If it gives up, the world counts as skipped.
    fn examiner(&self) -> impl FnMut(&Self::World, &mut Examination) -> Result<bool>;

    /// Shows the failure of a claim again by other means than the examiner's, or fails with [`Error::Internal`].
    fn replay(&self, world: &Self::World, claim: usize) -> Result<Witness>;
}

/// What a referee found in one world.
#[derive(Clone, Debug)]
pub struct Examination {
    /// By claim.
    pub findings: Vec<Finding>,
    /// By measure.
    pub measures: Vec<u64>,
}

impl Examination {
    fn new(plan: &Plan) -> Self {
        Self { findings: vec![Finding::Vacuous; plan.claims.len()], measures: vec![0; plan.measures.len()] }
    }
}

/// Worlds before a referee.
pub struct Trial<R: Referee> {
    /// The worlds.
    pub worlds: Box<dyn Worlds<R::World>>,
    /// The referee.
    pub referee: R,
}

impl<R: Referee> Sweep for Trial<R> {
    fn plan(&self) -> Plan {
        Plan {
            scope: self.worlds.scope(),
            worlds: self.worlds.size(),
            visits: self.worlds.visits(),
            blocks: self.worlds.blocks(),
            claims: self.referee.claims(),
            measures: self.referee.measures(),
        }
    }

    fn tally(&self, plan: &Plan, block: u64) -> Result<Tally> {
        let (mut tally, mut examination) = (Tally::new(plan), Examination::new(plan));
        let (mut examine, mut position) = (self.referee.examiner(), Position { block, offset: 0 });
        self.worlds.visit(block, &mut |world, weight| {
            tally.worlds += weight;
            match known(examine(world, &mut examination))? {
                Some(true) => tally.record(&examination, weight, position),
                Some(false) => {}
                None => tally.skipped += weight,
            }
            position.offset += 1;
            Ok(())
        })?;
        Ok(tally)
    }

    fn witness(&self, plan: &Plan, position: Position, claim: usize) -> Result<Witness> {
        let (mut found, mut offset) = (None, 0);
        // The position may come from a file.
        let lost =
            || Error::input("the counts name a failure that is not there").remedy("delete them and run it again");
        let block = Some(position.block).filter(|&block| block < plan.blocks).ok_or_else(lost)?;
        self.worlds.visit(block, &mut |world, _| {
            if offset == position.offset {
                found = Some(world.clone());
            }
            offset += 1;
            Ok(())
        })?;
        let mut world = found.ok_or_else(lost)?;
        let (mut examine, mut examination) = (self.referee.examiner(), Examination::new(plan));
        let mut fails = |world: &_| -> Result<bool> {
            let met_premises = known(examine(world, &mut examination))? == Some(true);
            Ok(met_premises && examination.findings[claim] == Finding::Fails(()))
        };
        if !fails(&world)? {
            return Err(lost());
        }
        'shrinking: loop {
            for simpler in self.worlds.simpler(&world)? {
                if fails(&simpler)? {
                    world = simpler;
                    continue 'shrinking;
                }
            }
            return self.referee.replay(&world, claim);
        }
    }
}
