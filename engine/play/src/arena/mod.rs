//! Many games between computers: matches, studies of a rule set, and grading.

mod contest;
mod grade;
pub(crate) mod in_order;
pub(crate) mod playout;
mod results;
mod statistics;
mod study;
mod tally;
mod trial;

pub use contest::{Match, PlayedGame, Shard};
pub use grade::Grade;
pub use playout::Ending;
pub use results::{Comparison, Results, Standing};
pub use statistics::{Interval, Mean, Share, Sprt};
pub use study::{Measure, Study, StudyPlan};
pub use tally::{Incident, Pairing};
pub(crate) use trial::trial;
