"""The types of unit, as kernels read them. `play/forces.py` tells how a force counts them."""

from gcwsim.engine.bits import bits_of
from gcwsim.games.algeria.codes import FIRST_NEW_TYPE, Kind, Order
from gcwsim.games.algeria.spec.kinds import first_bits, types_in
from gcwsim.games.algeria.spec.schema import Values
from gcwsim.games.algeria.state import AlgerianRules

DIVISIONS = (Kind.DIVISION, Kind.DISPERSED)
ARMY = (*DIVISIONS, Kind.BRIGADE, Kind.ELITE, Kind.ALGERIAN)
MOBILE_FLN = (Kind.CADRE, Kind.BAND, Kind.FAILEK)
GROUPS = {
    "government": (*ARMY, Kind.POLICE),
    "army": ARMY,
    "divisions": DIVISIONS,
    "regulars": (*DIVISIONS, Kind.BRIGADE),
    "elites": (Kind.ELITE,),
    "police": (Kind.POLICE,),
    "fln": (*MOBILE_FLN, Kind.FRONT),
    "mobile_fln": MOBILE_FLN,
    "cadres": (Kind.CADRE,),
    "bands": (Kind.BAND,),
    "faileks": (Kind.FAILEK,),
    "fronts": (Kind.FRONT,),
    "raiders": (Kind.BAND, Kind.FAILEK),
    "agitators": (Kind.CADRE, Kind.FRONT),
    "algerians": (Kind.ALGERIAN, Kind.POLICE),
    "dispersed": (Kind.DISPERSED,),
}


def pack_units(packed: AlgerianRules, values: Values) -> None:
    by_name = types_in(values)
    types = list(by_name.values())
    packed.like[:] = packed.makes[:] = range(len(packed.like))
    packed.makes[Order.BAND_FROM_CADRE], packed.makes[Order.CADRE_FROM_FRONT] = (
        Kind.BAND,
        Kind.CADRE,
    )
    for name, first in first_bits(by_name).items():
        each = by_name[name]
        kind, unit = each.code, each.unit
        packed.like[kind], packed.first_bit[kind] = each.like, first
        packed.all_of[kind] = 2**each.width - 1 << first
        packed.kind_at[first : first + each.width] = kind
        packed.carries |= 1 << first + each.width
        packed.ones |= 1 << first & int(packed.all_of[kind])
        packed.twos |= 2 << first & int(packed.all_of[kind])
        packed.firepower[kind], packed.control_count[kind] = unit.firepower, unit.control
        packed.contact_rating[kind] = getattr(unit, "contact", 0)
        packed.evasion[kind] = getattr(unit, "evasion", 0)
        packed.upkeep[kind] = round(100 * each.upkeep)
        packed.order_cost[:, kind] = each.cost, each.cost_abroad
        in_brigades = values.nato.division_worth if each.like in DIVISIONS else 1
        packed.nato_worth[kind] = in_brigades if values.nato.in_brigades else each.cost
    for name, group in GROUPS.items():
        packed[name] = sum(int(packed.all_of[each.code]) for each in types if each.like in group)
    packed.speakers = packed.fln if values.propaganda.by_any_unit else packed.agitators
    packed.harassed = packed.army if values.harass.mobile_only else packed.government
    grounded = sum({int(packed.all_of[by_name[name].code]) for name in values.helicopters.never})
    packed.airmobile = packed.army & ~packed.divisions & ~grounded
    in_mix = [each for each in types if each.counters and each.code != Kind.DISPERSED]
    packed.mobilized = bits_of(each.code for each in in_mix if each.like < Kind.CADRE)
    packed.new_types = bits_of(each.code for each in in_mix if each.code >= FIRST_NEW_TYPE)
    mobile = [each.code for each in in_mix if each.like in ARMY]
    packed.rationed = bits_of([*mobile, Order.AIR, Order.HELICOPTER, Order.NAVAL])
    if values.slow_reaction.rations_all:
        packed.rationed |= packed.mobilized | bits_of([Order.BORDER_ZONE])
