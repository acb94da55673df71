//! Asking a game for the moves of a group's positions. Of solving by Homes, only this is compiled for each game.

use raceboard_core::{Draw, Game, Position, Turn};

use super::equations::{Batch, Equations, Floors, Link, Values};
use super::grid::{Grid, Members, Rows, Spot};
use crate::solve::Layer;
use crate::solve::chance::{Chance, EVEN, seen_by_mover};
use crate::solve::numbering::Numbering;

/// A group that has been settled, in the order that it was worked on.
pub(super) type Settled = (Members, Vec<Chance>);

/// All that is known while a group is being settled.
pub(super) struct Linker<'a, 'f> {
    pub(super) numbering: &'a Numbering,
    pub(super) finished: &'a (dyn Fn(usize) -> Option<&'f Layer> + Sync),
    /// The present layer's index, and its values if some group is done.
    pub(super) layer: (usize, Option<&'a Layer>),
    pub(super) grid: &'a Grid<'a>,
    /// The groups before this one. From the `oldest` on they are at hand, which is quicker than asking the layer.
    pub(super) settled: &'a [Option<Settled>],
    pub(super) oldest: usize,
    pub(super) members: &'a Members,
    pub(super) values: &'a Values,
}

/// A move that stays in the layer.
#[derive(Clone, Copy)]
struct Step {
    spot: Spot,
    /// Among all the draws of its slot.
    draw: u32,
    is_other_side: bool,
}

/// The moves of one slot of some pairs, in the order of their draws.
#[derive(Default)]
struct Survey {
    steps: Vec<Step>,
    /// For each draw, the best of the moves whose worth is known.
    floors: Vec<Chance>,
}

impl Linker<'_, '_> {
    /// The equations of a piece of work, whose stage begins at an index. Gives `None` if a finished layer is missing.
    pub(super) fn link<G: Game>(
        &self,
        game: &G,
        piece: &[Rows],
        stage_start: usize,
    ) -> Option<Batch> {
        let indices = self.members.indices(piece);
        let mut survey = Survey::default();
        let of_slot = |slot| {
            self.survey(game, piece, slot, &mut survey)?;
            // A value is fresh if it is of an earlier stage, or if this thread has just written it.
            let is_fresh = |index: usize, spot: Spot| {
                (index < stage_start) | (indices.contains(&index) & (spot.slot < slot))
            };
            Some(self.equations(&mut survey, is_fresh))
        };
        let slots = (0..self.grid.slots).map(of_slot).collect::<Option<_>>()?;
        Some(Batch { indices, slots })
    }

    /// Makes every move. Their values are looked up afterwards, when no wrong guess at a branch holds the lookups up.
    #[inline(never)]
    fn survey<G: Game>(
        &self,
        game: &G,
        piece: &[Rows],
        slot: usize,
        survey: &mut Survey,
    ) -> Option<()> {
        let spec = game.spec();
        let draws: Vec<Draw> = spec.chance.outcomes().map(|(draw, _)| draw).collect();
        let Survey { steps, floors } = survey;
        let mut moves = Vec::new();
        let mut is_whole = true;
        steps.clear();
        floors.clear();
        self.grid.visit(piece, slot, |position| {
            let Some(state) = self.state(game, position) else {
                return floors.extend(draws.iter().map(|_| EVEN));
            };
            let before = self.grid.armies.keys(position);
            let armies = self.grid.armies.identify(&before, None);
            for &draw in &draws {
                let mut floor = 0;
                moves.clear();
                game.essential_moves(&state, draw, &mut moves);
                for &mv in &moves {
                    let mut after = state;
                    let mut keys = before;
                    game.play(&mut after, draw, mv, &mut keys);
                    let mover = match game.turn(&after) {
                        Turn::Draws(seat) => seat,
                        Turn::Won(team) if team == spec.team(position.turn) => {
                            floor = Chance::MAX;
                            continue;
                        }
                        Turn::Won(_) => continue,
                    };
                    let is_other_side = mover != position.turn;
                    let armies = self
                        .grid
                        .armies
                        .identify(&keys, armies.as_ref().map(|armies| (&before, armies)));
                    let spot = armies
                        .and_then(|armies| self.grid.locate(armies, mover, game.memory(&after)));
                    match spot.filter(|spot| self.is_at_hand(spot)) {
                        Some(spot) => steps.push(Step {
                            spot,
                            draw: floors.len() as u32,
                            is_other_side,
                        }),
                        None => {
                            let chance = self.look_up(game, (&state, draw, mv));
                            is_whole &= chance.is_some();
                            floor = floor.max(seen_by_mover(chance.unwrap_or(EVEN), is_other_side));
                        }
                    }
                }
                floors.push(floor);
            }
        });
        is_whole.then_some(())
    }

    #[inline(always)]
    fn is_at_hand(&self, spot: &Spot) -> bool {
        (self.oldest..=self.settled.len()).contains(&spot.group)
    }

    #[inline(never)]
    fn equations(
        &self,
        Survey { steps, floors }: &mut Survey,
        is_fresh: impl Fn(usize, Spot) -> bool,
    ) -> Equations {
        let present = self.settled.len();
        if present > 0 {
            steps.retain(|step| {
                let Some(Some((members, chances))) = self.settled.get(step.spot.group) else {
                    return true;
                };
                let floor = &mut floors[step.draw as usize];
                *floor = (*floor).max(seen_by_mover(
                    chances[members.index(step.spot)],
                    step.is_other_side,
                ));
                false
            });
        }
        let nowhere = self.values.nowhere();
        let mut links = Vec::with_capacity(steps.len() + floors.len());
        let mut draws = 0;
        for (at, step) in steps.iter().enumerate() {
            if step.draw > draws {
                links.resize(links.len() + (step.draw - draws) as usize, nowhere);
            }
            let index = self.members.index(step.spot);
            let version = if is_fresh(index, step.spot) {
                0
            } else {
                self.values.unknowns()
            };
            let is_last = steps.get(at + 1).is_none_or(|next| next.draw != step.draw);
            links.push(Link::to(index + version, step.is_other_side).ending(is_last));
            draws = step.draw + 1;
        }
        links.resize(links.len() + floors.len() - draws as usize, nowhere);
        Equations {
            links: links[..].into(),
            floors: Floors::new(floors),
        }
    }

    /// The state of a position, unless it cannot occur or is won.
    #[inline(always)]
    fn state<G: Game>(&self, game: &G, position: &Position) -> Option<G::State> {
        let state = match self.numbering.is_packed() {
            true => game.arrange(position).ok()?,
            false => position.state(game).ok()?,
        };
        matches!(game.turn(&state), Turn::Draws(_)).then_some(state)
    }

    /// The chance after a move that leads far. Only a game that breaks its promises leads to a position that is yet to
    /// be solved, and that counts as even.
    #[inline(never)]
    fn look_up<G: Game>(
        &self,
        game: &G,
        (state, draw, mv): (&G::State, Draw, G::Move),
    ) -> Option<Chance> {
        let mut after = *state;
        game.play(&mut after, draw, mv, &mut ());
        let Some(number) = self
            .numbering
            .number(&Position::of(game, &after, Default::default()))
        else {
            return Some(EVEN);
        };
        let (present, layer) = self.layer;
        match self.numbering.layer_of(number) {
            earlier if earlier < present => (self.finished)(earlier)?.chance(number),
            _ => layer.and_then(|layer| layer.chance(number)).or(Some(EVEN)),
        }
    }
}
