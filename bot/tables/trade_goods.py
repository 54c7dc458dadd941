"""The Cepheus Engine SRD's goods. The common ones stand before the first total of D66, since no throw picks them."""

from bot.tables.model import Row

NAME = "Trade goods"
HEADINGS = ("Goods", "Price", "Tons", "Purchase DMs", "Sale DMs", "Kind")

_GOODS = """\
1 | Basic Consumable Goods | 1,000 | 2D6x5 | - | - | common
2 | Basic Electronics | 25,000 | 2D6x5 | - | - | common
3 | Basic Machine Parts | 10,000 | 2D6x5 | - | - | common
4 | Basic Manufactured Goods | 20,000 | 2D6x5 | - | - | common
5 | Basic Raw Materials | 5,000 | 2D6x5 | - | - | common
6 | Basic Unrefined Ore | 2,000 | 2D6x5 | - | - | common
11 | Advanced Electronics | 100,000 | 1D6x5 | Ht +2, In +3 | Ni +2, Po +1 | trade
12 | Advanced Manufactured Goods | 200,000 | 1D6x5 | In +3, Ri +2 | Ag +1, Ni +2 | trade
13 | Agricultural Equipment | 150,000 | 1D6 | In +3, Ri +2 | Ag +2, Ga +1 | trade
14 | Animal Products | 1,500 | 4D6x5 | Ag +2, Ga +3 | Hi +2, Ri +1 | trade
15 | Collectibles | 50,000 | 1D6 | In +2, Ri +3 | Hi +2, Ni +1 | trade
16 | Computers & Computer Parts | 150,000 | 2D6 | Ht +3, In +2 | Na +1, Ni +2 | trade
21 | Crystals & Gems | 20,000 | 1D6x5 | Ni +3, Na +2 | In +1, Ri +2 | trade
22 | Cybernetic Parts | 250,000 | 1D6x5 | Ht +3, Ri +2 | Na +1, Ni +2 | trade
23 | Food Service Equipment | 4,000 | 2D6 | In +3, Na +2 | Ag +1, Ni +2 | trade
24 | Furniture | 5,000 | 4D6 | Ag +2, Ga +3 | Hi +1, Ri +2 | trade
25 | Gambling Devices & Equipment | 4,000 | 1D6 | Hi +2, Ri +3 | Na +2, Ni +1 | trade
26 | Grav Vehicles | 160,000 | 1D6 | Ht +3, Ri +2 | Ni +2, Po +1 | trade
31 | Grocery Products | 6,000 | 1D6x5 | Ag +3, Ga +2 | Hi +1, Ri +2 | trade
32 | Household Appliances | 12,000 | 4D6 | Hi +2, In +3 | Na +1, Ni +2 | trade
33 | Industrial Supplies | 75,000 | 2D6 | In +3, Ri +2 | Na +1, Ni +2 | trade
34 | Liquor & Other Intoxicants | 15,000 | 1D6x5 | Ag +3, Ga +2 | In +1, Ri +2 | trade
35 | Luxury Goods | 150,000 | 1D6 | Ag +2, Ga +3 | In +1, Ri +2 | trade
36 | Manufacturing Equipment | 750,000 | 1D6x5 | In +3, Ri +2 | Na +1, Ni +2 | trade
41 | Medical Equipment | 50,000 | 1D6x5 | Ht +2, Ri +3 | Hi +1, In +2 | trade
42 | Petrochemicals | 10,000 | 2D6x5 | Na +2, Ni +3 | Ag +1, In +2 | trade
43 | Pharmaceuticals | 100,000 | 1D6 | Ht +3, Wa +2 | In +2, Ri +1 | trade
44 | Polymers | 7,000 | 4D6x5 | In +2, Ri +3 | Ni +2, Va +1 | trade
45 | Precious Metals | 50,000 | 1D6 | As +3, Ic +2 | In +1, Ri +2 | trade
46 | Radioactives | 1,000,000 | 1D6 | As +2, Ni +3 | In +2, Ht +1 | trade
51 | Robots & Drones | 500,000 | 1D6x5 | Ht +3, In +2 | Ni +1, Ri +2 | trade
52 | Scientific Equipment | 50,000 | 1D6x5 | Ht +3, Ri +2 | Hi +2, Ni +1 | trade
53 | Survival Gear | 4,000 | 2D6 | Ga +3, Ri +2 | Fl +2, Va +1 | trade
54 | Textiles | 3,000 | 3D6x5 | Ag +3, Ni +2 | Na +1, Ri +2 | trade
55 | Uncommon Raw Materials | 50,000 | 2D6x5 | Ag +3, Ni +2 | In +2, Na +1 | trade
56 | Uncommon Unrefined Ores | 20,000 | 2D6x5 | As +2, Va +1 | In +2, Na +1 | trade
61 | Illicit Luxury Goods | 150,000 | 1D6 | Ag +2, Ga +3 | In +4, Ri +6 | illegal
62 | Illicit Pharmaceuticals | 100,000 | 1D6 | Ht +3, Wa +2 | In +6, Ri +4 | illegal
63 | Medical Research Material | 50,000 | 1D6x5 | Ht +2, Ri +3 | In +6, Na +4 | illegal
64 | Military Equipment | 150,000 | 2D6 | Ht +3, In +2 | Hi +6, Ni +4 | illegal
65 | Personal Weapons & Armor | 30,000 | 2D6 | In +3, Ri +2 | Ni +6, Po +4 | illegal
66 | Unusual Cargo | - | - | - | - | unusual"""

ROWS = [
    Row(int(total), int(total), cells)
    for total, *cells in (line.split(" | ") for line in _GOODS.splitlines())
]
