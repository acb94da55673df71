//! The network as it plays and as it is stored.

use std::io::Read;

use raceboard_core::{Game, MAX_SEATS, Seat, Sight, Turn};
use serde::{Deserialize, Serialize};

use super::inference::infer;
use super::inputs::Inputs;
use super::layers::{FIRST_INPUT_ROW, Row, WIDE};
use crate::stored::{Format, checked, checksum};
use crate::{Evaluator, Fingerprint, Node, StoredError, Values};

/// After the header come the rows of weights as little-endian 16-bit numbers, and their CRC-32.
const FORMAT: Format = Format {
    signature: Network::SIGNATURE,
    version: 1,
    called: "a file of weights",
};

#[derive(Serialize, Deserialize)]
struct Header {
    rules: Fingerprint,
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
    /// The bytes that every file of weights begins with.
    pub const SIGNATURE: [u8; 8] = *b"RBWEIGHT";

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

    fn body(&self) -> Vec<u8> {
        self.rows
            .iter()
            .flat_map(|row| row.0)
            .flat_map(i16::to_le_bytes)
            .collect()
    }

    /// The CRC-32 of its weights, which tells two networks apart.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.body())
    }

    /// The network as a file, tied to these rules.
    pub fn to_bytes(&self, rules: &Fingerprint) -> Vec<u8> {
        let header = FORMAT.header(&Header {
            rules: rules.clone(),
            rows: self.rows.len(),
            positions: self.positions,
        });
        let body = self.body();
        [header, checksum(&body, 0).to_vec()].join(&body[..])
    }

    /// Reads a network, if it is whole and belongs to these rules.
    pub fn read<G: Game>(
        game: &G,
        rules: &Fingerprint,
        source: impl Read,
    ) -> Result<Self, StoredError> {
        Self::read_within(game, rules, source, 0).map(|(network, _)| network)
    }

    /// Of the networks in some `files` that have the right shape, the one made for the most similar rules.
    pub fn nearest<G: Game>(game: &G, rules: &Fingerprint, files: &[&[u8]]) -> Option<Self> {
        let fitting = files
            .iter()
            .filter_map(|&bytes| Self::read_within(game, rules, bytes, usize::MAX).ok());
        fitting
            .min_by_key(|&(_, distance)| distance)
            .map(|(network, _)| network)
    }

    /// Reads a network whose rules differ in at most so many options, and says in how many they do.
    fn read_within<G: Game>(
        game: &G,
        rules: &Fingerprint,
        mut source: impl Read,
        most: usize,
    ) -> Result<(Self, usize), StoredError> {
        let header: Header = FORMAT.read_header(&mut source)?;
        let distance = rules
            .distance::<G>(&header.rules)
            .filter(|&distance| distance <= most)
            .ok_or(StoredError::OtherRules)?;
        let mut network = Self {
            positions: header.positions,
            ..Self::blank(game)
        };
        if header.rows != network.rows.len() {
            return Err(StoredError::OtherRules);
        }
        let mut body = vec![0; 2 * WIDE * header.rows + 4];
        source.read_exact(&mut body)?;
        let stored = checked(&body, 0)?
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(i16::from_le_bytes);
        for (weight, stored) in network
            .rows
            .iter_mut()
            .flat_map(|row| &mut row.0)
            .zip(stored)
        {
            *weight = stored;
        }
        Ok((network, distance))
    }
}

impl<G: Game> Evaluator<G> for Network {
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        match game.turn(&node.state) {
            Turn::Draws(mover) => self.values_for(game, node, mover, None),
            Turn::Won(team) => <Self as Evaluator<G>>::SCALE.won_by(team),
        }
    }

    fn values_in_sight(&self, game: &G, node: &Node<G>, sight: &Sight) -> Values {
        self.values_for(game, node, sight.viewer(), Some(sight))
    }
}

impl Network {
    #[inline(always)]
    fn values_for<G: Game>(
        &self,
        game: &G,
        node: &Node<G>,
        viewer: Seat,
        sight: Option<&Sight>,
    ) -> Values {
        let chances = self
            .inputs
            .with_active(game, node, viewer, sight, |active| {
                infer(&self.rows, active, self.teams)
            });
        let own = game.spec().team(viewer).index();
        let mut values = [0.0; MAX_SEATS];
        for (team, chance) in (own..self.teams).chain(0..own).zip(chances) {
            values[team] = chance;
        }
        values
    }
}
