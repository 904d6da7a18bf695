"""Words that sound nearly alike and are different answers. Model-written."""

# Each is said for the other.
PAIRS = [
    tuple(pair.strip().split("/"))
    for pair in """
    Austria/Australia, Iran/Iraq, Niger/Nigeria, Slovakia/Slovenia, Iceland/Ireland, Gambia/Zambia, Mali/Bali,
    Mali/Malawi, Guinea/Guyana, Ghana/Guyana, Sweden/Sudan, Paraguay/Uruguay, Monaco/Morocco, India/Indiana,
    Prussia/Russia, Serbia/Siberia, Albania/Armenia, Budapest/Bucharest, Dublin/Lublin, Geneva/Genoa,
    Vienna/Siena, Boston/Austin, Oakland/Auckland, Poland/Holland, Nepal/Naples, Rome/Rhone, Nile/Mile,
    Arctic/Antarctic, Baltic/Balkan, North Korea/South Korea, Kansas/Arkansas, Mauritius/Mauritania,
    Dominica/Dominican Republic, Grenada/Canada, Oman/Yemen, Paris/Ferris, Congo/Tonga, Togo/Tonga,
    13/30, 14/40, 15/50, 16/60, 17/70, 18/80, 19/90, 5/9, 66/67, 1914/1940, 1815/1850, 1966/1956, 100/101,
    7/11, 206/260, Apollo 11/Apollo 7, Apollo 13/Apollo 30, Henry VII/Henry VIII, Henry V/Henry VI,
    Louis XIV/Louis XVI, Elizabeth I/Elizabeth II, George V/George VI, World War I/World War II,
    Richard II/Richard III, Monet/Manet, Lenin/Lennon, Stalin/Berlin, Plato/Pluto, Newton/Neutron,
    Darwin/Marvin, Edison/Madison, Handel/Mendel, Schubert/Schumann, Hera/Hero, Aries/Paris,
    Batman/Catman, Superman/Supergirl, Mario/Wario, Homer/Omar, Venus/Venice, Mars/Mark, Saturn/Saturday,
    Giraffe/Carafe, Honey/Money, Bear/Pear, Bee/Pea, Bat/Cat, Bat/Boat, Goat/Coat, Mouse/Moose, Sheep/Ship,
    Whale/Snail, Eagle/Beagle, Lion/Iron, Leopard/Shepherd, Dog/Duck, Horse/Hearse, Parrot/Carrot,
    Beetle/Bottle, Otter/Oyster, Rabbit/Robot, Camel/Camelot, Panda/Panther, Seal/Eel, Crow/Crew, Fox/Ox,
    Lemon/Melon, Potato/Tomato, Peach/Beach, Rice/Ice, Butter/Batter, Pepper/Paper, Mustard/Custard,
    Bread/Bird, Salt/Silt, Cheese/Chess, Pasta/Pesto, Dessert/Desert, Wine/Vine, Coffee/Toffee,
    Proton/Photon, Neutron/Neuron, Sodium/Rhodium, Fission/Fusion, Nitrate/Nitrite, Sulphate/Sulphite,
    Ethane/Methane, Alkane/Alkene, Mitosis/Meiosis, Silicon/Silicone, Stalactite/Stalagmite, Fibula/Tibia,
    Astronomy/Astrology, Hexagon/Heptagon, Meteor/Meteorite, Magnesium/Manganese, Chlorine/Fluorine,
    Gold/Cold, Silver/Sliver, Liver/Lever, Violin/Viola, Flute/Lute, Cello/Jello, Tuba/Cuba, Harp/Heart,
    Tennis/Dennis, Golf/Gulf, Polo/Solo, Baseball/Basketball, Boxing/Bowling, Clock/Cloak, Pen/Pin,
    Kettle/Cattle, Candle/Sandal, Ladder/Letter, Bell/Ball, Kite/Cat, Moon/Noon, Train/Crane, Glass/Grass,
    Latvia/Libya, Liberia/Siberia, Algeria/Nigeria, Bolivia/Bulgaria, Namibia/Zambia, Uganda/Rwanda,
    Malta/Yalta, Samoa/Somalia, Haiti/Tahiti, Belize/Belarus, Tunisia/Indonesia, Estonia/Romania,
    Swaziland/Switzerland, Finland/England, Thailand/Taiwan, Bhutan/Sudan, Qatar/Guitar, Crete/Greece,
    Berlin/Dublin, Munich/Zurich, Hamburg/Homburg, Lyon/Leon, Lima/Lisbon, Bristol/Crystal, Leeds/Leek,
    Ohio/Idaho, Iowa/Ottawa, Dallas/Palace, Houston/Euston, Alaska/Nebraska, Texas/Taxis, Rhine/Rhone,
    Andes/Indies, Alps/Elms, Atlanta/Atlantis, Sparta/Malta, North Pole/South Pole, Red Sea/Dead Sea,
    12/20, 21/31, 24/44, 36/46, 52/62, 88/98, 116/160, 360/365, 1066/1666, 1492/1942, 1918/1980, 2013/2030,
    Edward VI/Edward VII, Charles I/Charles II, Catch 22/Catch 32, Vitamin B/Vitamin D, Vitamin C/Vitamin E,
    Nero/Hero, Thor/Tor, Zeus/Seuss, Apollo/Othello, Hermes/Hercules, Athena/Athens, Odin/Rodin, Titan/Triton,
    Nixon/Dixon, Truman/Newman, Reagan/Sagan, Nelson/Wilson, Dickens/Dickinson, Keats/Yeats, Bach/Bark,
    Verdi/Vivaldi, Dali/Bali, Hamlet/Omelette, Tarzan/Tartan, Bambi/Barbie, Dumbo/Jumbo, Shrek/Trek,
    Yoda/Yoga, Frodo/Dodo, Rocky/Hockey, Jaws/Paws, Queen/Cream, Oasis/Osiris, Adele/Abel,
    Shark/Stork, Snake/Snail, Toad/Toast, Mole/Vole, Hawk/Auk, Swan/Swine, Dolphin/Puffin, Badger/Badge,
    Cobra/Zebra, Llama/Lamb, Wasp/Asp, Moth/Sloth, Crab/Carp, Raven/Robin, Pigeon/Penguin, Beaver/Weaver,
    Lime/Thyme, Mint/Mince, Cherry/Sherry, Mango/Tango, Grape/Crepe, Corn/Acorn, Wheat/Beet, Ham/Jam,
    Cider/Spider, Brandy/Shandy, Basil/Hazel, Cumin/Human, Walnut/Walrus, Pizza/Pisa, Sushi/Slushy,
    Argon/Carbon, Xenon/Neon, Boron/Baron, Radium/Radon, Barium/Beryllium, Helium/Lithium, Tin/Zinc,
    Glucose/Lactose, Ethanol/Methanol, Chloride/Chlorine, Anion/Onion, Anode/Cathode, Volt/Bolt, Watt/Knot,
    Mass/Gas, Comet/Cornet, Radius/Radian, Sine/Cosine, Octagon/Octopus, Million/Billion, Latitude/Altitude,
    Femur/Lemur, Retina/Patina, Artery/Archery, Kidney/Sydney, Lung/Tongue, Vein/Brain, Molar/Polar,
    Cricket/Wicket, Rugby/Ruby, Darts/Cards, Judo/Ludo, Rook/Book, Pawn/Prawn, Fencing/Dancing,
    Oboe/Hobo, Banjo/Bongo, Trumpet/Crumpet, Alto/Auto, Waltz/Walls, Sonnet/Bonnet, Hammer/Hamper,
    Skiing/Skating, Alien/Aliens, Queen/Queens, Eagle/Eagles, Arm/Arms, Well/Wells, Brook/Brooks
    """.replace("\n", " ").split(",")
]

# For people's recordings: what was said, and a card that it must not be taken for.
OF_RECORDINGS = dict(
    pair.strip().split("/")
    for pair in """
    Alexa/Alexis, Computer/Commuter, Jarvis/Travis, Smart mirror/Smart meter, Snowboy/Snowball,
    View glass/Blue glass, 0/Nero, 1/Wine, 2/Tea, 3/Tree, 4/Fur, 5/Fife, 6/Socks, 7/Devon, 8/Ape, 9/Nun,
    ball/Bell, bow/Bay, coat/Goat, ear/Year, earring/Herring, arch/March, birds/Beards, boy/Bay,
    bridge/Fridge, camel/Canal, cart/Card, column/Gollum, donkey/Monkey, girl/Gull, grass/Glass, man/Moon,
    road/Rod, sphinx/Lynx, well/Wall, woman/Roman, eye/Ice, flower/Floor, hair/Air, hat/Hut, alien/Allen,
    earth/Perth, hotel/Motel, monster/Munster, planet/Plant, radar/Raider, rocket/Racket, sign/Sun,
    star/Stair, mouth/Moth, nose/Noise, bacon/Beacon, cheese/Keys, olive/Oliver, onion/Union, pepper/Paper,
    tomato/Potato, shoe/Zoo, shorts/Shirts, skirt/Shirt, stick/Stack, tie/Toy, bicycle/Tricycle, car/Core,
    train/Drain, tree/Tray
    """.replace("\n", " ").split(",")
)
