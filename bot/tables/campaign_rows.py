"""The rows of the built-in tables that name the campaign's own places. Each has only parts that a GM can use too."""

PATRONS = """a broker with a shrinking client list
a retired naval officer
the port's second customs inspector
a professor between grants
the heir to a small shipping line
a priest of an unpopular faith
a mine foreman who speaks for the whole shift
a journalist who is being followed
a minor noble, deep in debt
a doctor from the spacers' clinic
a bartender who hears everything
an agent for an insurance house
a scout who never quite retired
the widow of a free trader
a junior diplomat, out of uniform
a collector with more money than sense
a union organiser
a shipwright with grease to the elbows
a lawyer for an unnamed client
a farmer who has sold the farm"""

# Each follows "Vesna, a retired naval officer,".
_ERRANDS = """wants a sealed case carried to [Nearby place], and no questions asked|2d6
needs passage to [Nearby place] for [[1d3+1]] people who would rather not be on the manifest|3d6
wants a debtor found at [Nearby place], and the debt collected|2d6
needs medicine taken to [Nearby place], and kept cold all the way|3d6
wants to know why the [Ship name] never reached [Nearby place]|4d6
needs a witness brought safely to a hearing at [Nearby place]|4d6
wants a stolen heirloom recovered from a dealer at [Nearby place]|3d6
needs [[1d4+1]] breeding animals delivered alive to [Nearby place]|2d6
wants a rival's warehouse at [Nearby place] photographed, inside and out|2d6
needs a runaway cousin talked into leaving [Nearby place]|3d6
wants a coffin taken home to [Nearby place] in time for the rites|2d6
needs a ransom handed over at [Nearby place], and the captive seen to safety|5d6
wants the [Ship name] repossessed at [Nearby place]|6d6
needs a bid lodged in person at an auction at [Nearby place]|2d6
wants a silent research post at [Nearby place] looked in on|3d6
needs reactor parts rushed to [Nearby place] before the old ones fail|4d6
wants a message given, word for word, to [Random name] at [Nearby place]|1d6
needs guards for a wedding party that is bound for [Nearby place]|3d6
wants samples of the dust and ice at [Nearby place], taken without a permit|2d6
needs a set of forged ledgers swapped for the true ones in an office at [Nearby place]|5d6"""
JOBS = [
    f"[Random name], [Jobs: patron], {errand}. The fee is Cr[[{fee}+4]],000, if it is done within [[3d6+14]] days."
    for errand, fee in (line.split("|") for line in _ERRANDS.splitlines())
]

TWISTS = """The job is just what it seems.
The job is just what it seems, and the patron has a better one for those who do it well.
The patron can pay only half, and offers a favour for the rest.
The patron is using a false name, and the real owner of it is wanted by the police.
The crew of the [Ship name] has been hired to get there first.
The job is a decoy. The real work is being done at [Another place].
A customs officer at [Nearby place] has been told to expect the party.
Someone in the patron's household is selling every detail to a rival.
The patron will be dead before the party returns, and the heirs know nothing of any fee.
What the patron asks is legal here, and a serious crime at [Nearby place].
The party's contact at [Nearby place] has fled to [Another place].
The job is a test, set by an intelligence service that is short of agents.
[Random name], an old enemy of the patron, will offer double for the job to fail.
The port at [Nearby place] goes on strike on the day that the party lands.
A tracking beacon is put aboard before the party leaves.
The last crew to take this job is in prison at [Nearby place].
The fee is paid in full, in notes that were stolen.
The patron means well, but has been lied to about nearly everything.
The deadline is false: the matter comes to a head [[1d4+2]] days sooner.
The patron insists on coming too, and has a reason that is not the stated one."""

GOSSIP = """The port warden of [Nearby place] will overlook anything, for a price.
The [Ship name] left [Nearby place] with a full hold, and hasn't been heard of since.
Supplies have stopped reaching [Nearby place], and food will soon fetch double there.
Someone at [Nearby place] is hiring every gunner who can stand.
The fuel that is sold at [Nearby place] has ruined [[1d3+1]] jump drives this year.
A prospector called [Random name] has grown rich at [Nearby place], and won't say how.
The last crew to call at [Nearby place] came back with a fever, and it is being kept quiet.
Raiders have been lying in wait for ships that are bound for [Nearby place].
Two old allies have fallen out over who has the better claim to [Nearby place].
A warship that was lost in the last war has been sighted, adrift, near [Nearby place].
A shipyard at [Nearby place] has gone bankrupt, and its stock will be sold for a song.
Customs officers at [Nearby place] are searching every ship for one passenger.
Miners at [Nearby place] have broken into a chamber that nobody built.
The heir to a great fortune is living at [Nearby place] under the name of [Random name].
A new tariff is to be charged at [Nearby place], and cargo that lands first will escape it.
The captain of the [Ship name] will pay well for any news from [Nearby place].
A signal that nobody can read is coming from somewhere near [Nearby place].
Half of the money that is passed around [This place] is printed at [Nearby place].
The navy is quietly stockpiling fuel at [Nearby place].
A preacher is leading thousands to [Nearby place], and is looking for ships."""

WILDERNESS_RUMOURS = """Lights move around [Nearby place] on moonless nights.
A tax collector buried a year's takings near [Nearby place], and was hanged before he could return.
The water near [Nearby place] will close any wound, if it is drawn at dawn.
Something has been taking sheep near [Nearby place], and lately it took a shepherd.
Outlaws meet at [Nearby place] at the new moon, to share out their plunder.
A hermit called [Random name] lives near [Nearby place], and knows every path in this country.
An old road runs underground from [Nearby place] to [Another place].
Nobody who sleeps at [Nearby place] wakes on the same day as their companions.
A band of [[2d6+4]] soldiers deserted, and was last seen making for [Nearby place].
A bell rings at [Nearby place] before every death in these parts.
Silver has been found in the gravel near [Nearby place].
The birds have all left the country around [Nearby place].
A merchant called [Random name] vanished near [Nearby place], and the family offers a reward.
The carvings near [Nearby place] are a map, for anyone who sees them by firelight.
A white stag has been seen at [Nearby place], and no arrow will touch it.
Strangers have been asking the way to [Nearby place], and paying in very old coin.
A witch holds court near [Nearby place], and grants one wish to each guest who amuses her.
The ground near [Nearby place] is warm, even in the depth of winter.
A king was buried near [Nearby place] with his sword, his horse and his enemies.
Smoke has been rising from [Nearby place] for [[1d6+2]] days."""

TRUTHS = """True.
True.
True, and there is more to it than the teller knows.
True, but for the place: it is really [Another place].
It was true once, and is long over.
Half true: it has grown in the telling.
False, though the teller believes it.
False. Someone has put it about on purpose."""

PATROLS = """Fly a sweep to [Nearby place], then on to [Another place], and come home. Engage if the odds look fair.
The transport [Ship name] is waiting at [Nearby place]. See it safely to [Another place].
Sensors caught a flicker at [Nearby place], and lost it. Find out what it was.
[[1d3+1]] bombers are forming up at [Nearby place]. Stop them before they reach [Another place].
Lieutenant [Random name] ejected near [Nearby place], and has air for [[1d4+2]] hours. Cover the rescue shuttle.
Hold [Nearby place] until you are relieved. Nothing gets through.
The enemy has mined the lane between [Nearby place] and [Another place]. Clear it before the convoy comes.
A damaged enemy corvette is limping towards [Nearby place]. Finish it, and watch for its friends.
Take a camera pod past [Nearby place] and [Another place]. Bring back pictures, and start no fights.
A defector in an enemy fighter will wait ten minutes at [Nearby place]. Bring that ship in whole.
The listening buoy at [Nearby place] has gone silent. Guard the repair crew, then check the one at [Another place].
Make some noise at [Nearby place], and draw the enemy away from [Another place]."""

SURPRISES = """The briefing is right, for once.
It is all quiet, until the flight home.
[[1d3+1]] light fighters are lying cold at [Nearby place].
An enemy ace is waiting at [Nearby place], with [[1d2+1]] on the wing.
There is twice the opposition that the briefing allowed for.
The tramp freighter [Ship name] blunders into the middle of it.
A wingman's guns jam at the first pass.
New orders come halfway: break off, and make for [Another place].
The enemy knew the flight plan, so someone aboard has talked.
Pirates arrive when the fighting is done, to pick over both sides."""
