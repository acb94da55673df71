//! Many games between computers: matches, leagues, studies of a rule set, grading and training.

mod checkpoint;
mod checkup;
mod contest;
mod grade;
mod league;
mod length;
mod playing;
mod ratings;
mod results;
mod rollout;
mod rotation;
mod shard;
mod statistics;
mod study;
mod summary;
mod survey;
mod tally;
mod teaching;
pub(crate) mod training;
mod trial;

pub use crate::rules::engine::Ending;
pub use checkpoint::Checkpoint;
pub use checkup::Checkup;
pub use contest::Match;
pub use grade::Grade;
pub use league::League;
pub use playing::{Observer, PlayedGame};
pub use results::{Comparison, Results, Standing};
pub use rollout::{MAX_ROLLOUT_GAMES, Rollout};
pub use shard::Shard;
pub use statistics::{Interval, Mean, Share, Sprt};
pub use study::{Measure, Study, StudyPlan, Traffic};
pub use survey::{Survey, SurveyStep};
pub use tally::{Incident, Pairing};
pub use teaching::ExamResult;
