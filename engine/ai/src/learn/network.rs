//! The network as it plays. Its arithmetic is in integers, so every processor gives the same moves.

use std::io::Read;

use multiversion::multiversion;
use raceboard_core::{Game, MAX_SEATS, Turn};
use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::layers::{BIAS_ROW, FIRST_INPUT_ROW, NARROW, OUTPUT_BIASES, Row, SMALL_ROW, WIDE, output_weights, softmax};
use crate::stored::{Format, checked, checksum};
use crate::{Evaluator, StoredError, Tie, Values};

/// After the header come the rows of weights as little-endian 16-bit numbers, and their CRC-32.
const FORMAT: Format = Format { signature: *b"RBWEIGHT", version: 1, called: "a file of weights" };

/// Weights and activations have this many bits after the point.
const FRACTION_BITS: u32 = 11;
pub(super) const ONE: f32 = (1 << FRACTION_BITS) as f32;

#[derive(Serialize, Deserialize)]
struct Header {
    rules: Tie,
    rows: usize,
    positions: u64,
}

/// A small neural network that gives each team's winning chance. [`train`](crate::train) makes one.
#[derive(Clone, Debug)]
pub struct Network {
    pub(super) inputs: Inputs,
    pub(super) rows: Vec<Row<i16>>,
    pub(super) teams: usize,
    /// How many positions it has learned from.
    pub(super) positions: u64,
}

impl Network {
    pub(super) fn blank<G: Game>(game: &G) -> Self {
        let inputs = Inputs::new(game);
        Self {
            rows: vec![Row([0; WIDE]); FIRST_INPUT_ROW + inputs.count],
            inputs,
            teams: game.spec().teams(),
            positions: 0,
        }
    }

    /// How many positions it has learned from, counting those of any network that it began from.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The network as a file, tied to these rules.
    pub fn to_bytes(&self, rules: &Tie) -> Vec<u8> {
        let header = FORMAT.header(&Header { rules: rules.clone(), rows: self.rows.len(), positions: self.positions });
        let body: Vec<u8> = self.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect();
        [header, checksum(&body, 0).to_vec()].join(&body[..])
    }

    /// Reads a network, if it is whole and belongs to these rules.
    pub fn read<G: Game>(game: &G, rules: &Tie, source: impl Read) -> Result<Self, StoredError> {
        Self::read_within(game, rules, source, 0).map(|(network, _)| network)
    }

    /// Of the networks that come with `G` and have the right shape, the one made for the most similar rules.
    pub fn nearest_shipped<G: Game>(game: &G, rules: &Tie) -> Option<Self> {
        let fitting =
            G::INFO.weights.iter().filter_map(|&bytes| Self::read_within(game, rules, bytes, usize::MAX).ok());
        fitting.min_by_key(|&(_, distance)| distance).map(|(network, _)| network)
    }

    /// Reads a network whose rules differ in at most so many options, and says in how many they do.
    fn read_within<G: Game>(
        game: &G,
        rules: &Tie,
        mut source: impl Read,
        most: usize,
    ) -> Result<(Self, usize), StoredError> {
        let header: Header = FORMAT.read_header(&mut source)?;
        let distance =
            rules.distance::<G>(&header.rules).filter(|&distance| distance <= most).ok_or(StoredError::OtherRules)?;
        let mut network = Self { positions: header.positions, ..Self::blank(game) };
        if header.rows != network.rows.len() {
            return Err(StoredError::OtherRules);
        }
        let mut body = vec![0; 2 * WIDE * header.rows + 4];
        source.read_exact(&mut body)?;
        let stored = checked(&body, 0)?.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        network.rows.iter_mut().flat_map(|row| &mut row.0).zip(stored).for_each(|(weight, stored)| *weight = stored);
        Ok((network, distance))
    }
}

/// The chances of the teams, counted from the mover's. Compiled for several instruction sets, and chosen at run time.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn infer(rows: &[Row<i16>], active: &[u16], teams: usize) -> [f64; MAX_SEATS] {
    let mut wide = rows[BIAS_ROW].0;
    for &input in active {
        let weights = &rows[FIRST_INPUT_ROW + usize::from(input)].0;
        wide = std::array::from_fn(|unit| wide[unit].saturating_add(weights[unit]));
    }
    let (wide, small) = (wide.map(|sum| sum.max(0)), &rows[SMALL_ROW].0);
    let mut narrow = [0; NARROW];
    for ((unit, weights), bias) in narrow.iter_mut().zip(rows).zip(small) {
        *unit = ((dot(&wide, &weights.0) >> FRACTION_BITS) + i32::from(*bias)).clamp(0, i16::MAX.into()) as i16;
    }
    let logit = |team| {
        let sum = f64::from(dot(&narrow, &small[output_weights(team)..][..NARROW])) / f64::from(ONE);
        (sum + f64::from(small[OUTPUT_BIASES + team])) / f64::from(ONE)
    };
    softmax(std::array::from_fn(logit), teams)
}

#[inline(always)]
fn dot(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
}

impl<G: Game> Evaluator<G> for Network {
    fn values(&self, game: &G, state: &G::State) -> Values {
        let mover = match game.turn(state) {
            Turn::Draws(seat) => seat,
            Turn::Won(team) => return <Self as Evaluator<G>>::SCALE.won_by(team),
        };
        let chances = infer(&self.rows, self.inputs.active(game, state, mover).as_slice(), self.teams);
        let (own, mut values) = (game.spec().team(mover).index(), [0.0; MAX_SEATS]);
        for (team, chance) in (own..self.teams).chain(0..own).zip(chances) {
            values[team] = chance;
        }
        values
    }
}
