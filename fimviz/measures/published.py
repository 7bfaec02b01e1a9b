"""Published tables, each as (both, A only, B only, neither)."""

from fimviz.measures.typed import Cells

# Brin, Motwani and Silverstein 1997.
TEA_AND_COFFEE: Cells = (20, 5, 70, 5)

# Tan, Kumar and Srivastava 2002.
TEN_TABLES: dict[str, Cells] = {
    "E1": (8123, 83, 424, 1370),
    "E2": (8330, 2, 622, 1046),
    "E3": (3954, 3080, 5, 2961),
    "E4": (2886, 1363, 1320, 4431),
    "E5": (1500, 2000, 500, 6000),
    "E6": (4000, 2000, 1000, 3000),
    "E7": (9481, 298, 127, 94),
    "E8": (4000, 2000, 2000, 2000),
    "E9": (7450, 2483, 4, 63),
    "E10": (61, 2483, 4, 7452),
}

# Bickel, Hammel and O'Connell 1975: male → admitted, in the six largest departments.
BERKELEY: dict[str, Cells] = {
    "A": (512, 313, 89, 19),
    "B": (353, 207, 17, 8),
    "C": (120, 205, 202, 391),
    "D": (138, 279, 131, 244),
    "E": (53, 138, 94, 299),
    "F": (22, 351, 24, 317),
}
