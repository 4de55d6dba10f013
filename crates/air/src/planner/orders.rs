//! Proposes how to spend a week's points.

use adjutant_engine::Rng;

use crate::{Kind, Unit, orders::Orders, view::Command};

/// First a team that can fly, then the economy, then bombers and guns, then growth and reserves.
pub fn orders(command: &Command) -> Orders {
    let (rules, forces) = (command.rules(), &command.camp.forces);
    let (team, raid) = (rules.fighters.max_pilots, rules.bombers.max_in_mission);
    let vacant =
        forces.sites(Kind::Building).filter(|(_, site)| site.is_vacant()).map(|(number, _)| number);
    let mut cart = Cart {
        command,
        points: command.camp.points,
        orders: Orders::default(),
        vacant: vacant.collect(),
    };
    let groups = forces.groups.len() as u32;

    if forces.count(Kind::Building) + forces.pending(Kind::Building) == 0 {
        cart.build(rules.prices.building);
    }
    cart.stock(Kind::Fighter, team);
    cart.invest(cart.points / 2);
    cart.stock(Kind::Bomber, raid);
    cart.stock(Kind::Fighter, 2 * team);
    cart.stock(Kind::Flak, rules.limits.flak_in_area);
    cart.stock(Kind::Aaa, 2 * rules.limits.guns_in_group);
    cart.invest(cart.points);
    cart.stock(Kind::Fighter, 4 * team);
    cart.stock(Kind::Bomber, 2 * raid);
    cart.stock(Kind::Flak, 4 + 4 * groups);
    cart.stock(Kind::Aaa, (1 + groups) * rules.limits.guns_in_group);
    cart.orders
}

/// Pairs damaged aircraft only when that beats rolling for both.
pub fn pairs(command: &Command) -> Vec<[Unit; 2]> {
    if command.camp.repair_chance(command.rules()) >= 50 {
        return Vec::new();
    }
    let pairs_of = |kind| {
        let pairs =
            command.camp.forces.fleets(kind).iter().flat_map(|fleet| fleet.damaged.as_chunks().0);
        pairs.map(move |pair: &[u32; 2]| pair.map(|number| Unit::new(command.side, kind, number)))
    };
    pairs_of(Kind::Fighter).chain(pairs_of(Kind::Bomber)).collect()
}

struct Cart<'a> {
    command: &'a Command<'a>,
    /// What is left to spend.
    points: u32,
    orders: Orders,
    /// The sites that can still be ordered.
    vacant: Vec<u32>,
}

impl Cart<'_> {
    /// Buys until `wanted` of a kind are ready, as far as points and limits allow.
    fn stock(&mut self, kind: Kind, wanted: u32) {
        let (rules, forces, orders) =
            (self.command.rules(), &self.command.camp.forces, &mut self.orders);
        let prices = &rules.prices;
        let (price, lot, ordered) = match kind {
            Kind::Fighter => (prices.fighter, 1, orders.fighters.values().sum()),
            Kind::Bomber => (prices.bomber, 1, orders.bombers),
            Kind::Flak => (prices.flak, 1, orders.flak),
            _ => (prices.aaa, prices.guns_in_lot, orders.aaa_lots),
        };
        let has = forces.count(kind) + u32::from(ordered) * lot;
        let room =
            wanted.min(rules.most(kind).saturating_sub(forces.pending(kind))).saturating_sub(has);
        let lots = (room / lot).min(self.points / price);
        self.points -= lots * price;
        match kind {
            Kind::Fighter => (0..lots).for_each(|_| self.add_scarcest_fighter()),
            Kind::Bomber => orders.bombers += lots as u16,
            Kind::Flak => orders.flak += lots as u16,
            _ => orders.aaa_lots += lots as u16,
        }
    }

    fn add_scarcest_fighter(&mut self) {
        let ordered = |aircraft| self.orders.fighters.get(aircraft).copied().map_or(0, u32::from);
        if let Some(fleet) = self
            .command
            .camp
            .forces
            .fighters
            .iter()
            .min_by_key(|fleet| fleet.len() + ordered(&fleet.aircraft))
        {
            *self.orders.fighters.entry(fleet.aircraft.clone()).or_default() += 1;
        }
    }

    /// Spends up to `budget` on buildings, in a new group if the old ones are full.
    fn invest(&mut self, budget: u32) {
        let (rules, forces) = (self.command.rules(), &self.command.camp.forces);
        let may_found = self.orders.new_group.is_none() && forces.may_found_group(rules);
        if may_found && budget / rules.prices.building > self.vacant.len() as u32 {
            self.orders.new_group = super::compound(
                self.command,
                &mut Rng::with_seed(!u64::from(self.command.camp.whim)),
            );
            let old_sites = forces.sites(Kind::Building).count() as u32;
            let new_sites =
                self.orders.new_group.as_ref().map_or(0, |compound| compound.sites.len() as u32);
            self.vacant.extend(old_sites + 1..=old_sites + new_sites);
        }
        self.build(budget);
    }

    fn build(&mut self, budget: u32) {
        let price = self.command.rules().prices.building;
        let count = self.vacant.len().min((budget.min(self.points) / price) as usize);
        self.orders.buildings.extend(self.vacant.drain(..count));
        self.points -= count as u32 * price;
    }
}
