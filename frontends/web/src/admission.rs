//! Who is let in: from which pages, under which names, and how many.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::http::{HeaderMap, header};
use tokio::time::Instant;
use url::{Host, Url};

use crate::peer::End;

/// How long somebody who is let in beyond the limits has, to show that a seat is theirs.
const PROBATION: Duration = Duration::from_secs(5);

/// Refuses a request from another site's page. Such a page gives itself away by its `Origin`, or, if it has
/// pointed a name of its own at this server, by that name.
pub(crate) fn check_site(headers: &HeaderMap, public: Option<&Url>) -> Result<(), &'static str> {
    let text = |name| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let own = text(header::HOST).and_then(|host| Url::parse(&format!("http://{host}")).ok());
    let own = own.ok_or("The request names no host.")?;
    let is_known = match own.host() {
        Some(Host::Domain(name)) => {
            name == "localhost" || public.is_some_and(|url| url.host_str() == Some(name))
        }
        _ => true,
    };
    if !is_known {
        return Err(
            "This server does not answer to that name. Use its address, or start it with --public-url.",
        );
    }
    let is_ours = |origin: Url| {
        [Some(&own), public]
            .into_iter()
            .flatten()
            .any(|url| url.origin() == origin.origin())
    };
    match text(header::ORIGIN) {
        Some(origin) if !Url::parse(origin).is_ok_and(is_ours) => {
            Err("The pages of other sites cannot use this server.")
        }
        _ => Ok(()),
    }
}

/// The address that a proxy has put last in `X-Forwarded-For`. Those before it are only what the client says.
pub(crate) fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let last = headers.get_all("x-forwarded-for").iter().next_back()?;
    last.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

/// What counts as one address: in IPv6 a whole /64, since anybody has one.
pub(crate) fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(six) => Ipv6Addr::from_bits(six.to_bits() >> 64 << 64).into(),
        four => four,
    }
}

/// A count of something that is limited, in all and for each address.
#[derive(Debug)]
pub(crate) struct Quota {
    /// What is counted, in the plural.
    noun: &'static str,
    most: usize,
    most_each: usize,
    counts: Mutex<Counts>,
}

#[derive(Debug, Default)]
struct Counts {
    total: usize,
    each: HashMap<IpAddr, usize>,
}

/// One share of a [`Quota`], until it is dropped.
#[derive(Debug)]
pub(crate) struct Share(Arc<Quota>, IpAddr);

/// A socket's right to be served, until it is dropped.
#[derive(Debug)]
pub(crate) struct Pass {
    _shares: Vec<Arc<Share>>,
    /// If it is good only for taking up one's own seat: what any other visitor is told, and when.
    probation: Option<(String, Instant)>,
}

impl Pass {
    /// A pass for the usual `shares`. Where one of them is not to be had, the owner of a seat may still come in by the `reserve`.
    pub(crate) fn new(
        shares: Result<Vec<Arc<Share>>, String>,
        reserve: impl FnOnce() -> Option<Share>,
    ) -> Result<Self, End> {
        match shares {
            Ok(shares) => Ok(Self {
                _shares: shares,
                probation: None,
            }),
            Err(why) => Ok(Self {
                _shares: vec![reserve().ok_or_else(|| End::Later(why.clone()))?.into()],
                probation: Some((why, Instant::now() + PROBATION)),
            }),
        }
    }

    /// Why it is good for nothing but one's own seat, if that is so.
    pub(crate) fn restriction(&self) -> Option<&String> {
        self.probation.as_ref().map(|(why, _)| why)
    }

    /// Waits until one that is so restricted should have been used.
    pub(crate) async fn expiry(&self) -> End {
        let Some((why, deadline)) = &self.probation else {
            return std::future::pending().await;
        };
        tokio::time::sleep_until(*deadline).await;
        End::Later(why.clone())
    }
}

impl Quota {
    pub(crate) fn new(noun: &'static str, most: usize, most_each: usize) -> Arc<Self> {
        Arc::new(Self {
            noun,
            most,
            most_each,
            counts: Mutex::default(),
        })
    }

    pub(crate) fn take(self: &Arc<Self>, address: IpAddr) -> Result<Share, String> {
        let Self {
            noun,
            most,
            most_each,
            ..
        } = **self;
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        if counts.total >= most {
            return Err(format!("the server is at its limit of {most} {noun}"));
        }
        if counts
            .each
            .get(&address)
            .is_some_and(|&own| own >= most_each)
        {
            return Err(format!(
                "your address is at its limit of {most_each} {noun}"
            ));
        }
        counts.total += 1;
        *counts.each.entry(address).or_default() += 1;
        Ok(Share(Arc::clone(self), address))
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let Self(quota, address) = self;
        let mut counts = quota.counts.lock().unwrap_or_else(PoisonError::into_inner);
        counts.total -= 1;
        if let Some(own) = counts.each.remove(address).filter(|&own| own > 1) {
            counts.each.insert(*address, own - 1);
        }
    }
}
