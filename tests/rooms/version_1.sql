-- A store of version 1, in SQL that both SQLite and PostgreSQL read.
CREATE TABLE bandit_classes (
    code TEXT NOT NULL,
    secret_hash TEXT NOT NULL,
    started BIGINT NOT NULL,
    version INTEGER NOT NULL,
    members INTEGER NOT NULL,
    activities INTEGER NOT NULL,
    current INTEGER NOT NULL,
    offer_link TEXT,
    offer_title TEXT,
    ended BOOLEAN NOT NULL,
    PRIMARY KEY (code)
);
INSERT INTO "bandit_classes" VALUES('C3F4HK','b235d9133396f6aa4f6e6a6d6c6cc16bb8cd806f484918177f1d8027afd44687',1800000000,6,2,3,3,'regret?seed=3','Regret',FALSE);
CREATE TABLE bandit_activities (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    setup TEXT NOT NULL,
    stage TEXT NOT NULL,
    round INTEGER NOT NULL,
    PRIMARY KEY (code, number),
    FOREIGN KEY(code) REFERENCES bandit_classes (code) ON DELETE CASCADE
);
INSERT INTO "bandit_activities" VALUES('C3F4HK',1,'game','{"means": [0.31, 0.77, 0.52], "sigma": null, "horizon": 10, "seed": 987654321987}','shown',1);
INSERT INTO "bandit_activities" VALUES('C3F4HK',2,'game','{"means": [0.31, 0.77, 0.52], "sigma": 0.5, "horizon": 40, "seed": 123456789123}','open',1);
INSERT INTO "bandit_activities" VALUES('C3F4HK',3,'question','{"text": "Which has less regret?", "options": ["UCB1", "\u03b5 = 0.1", "They are level"], "answer": 1, "source": "ucb"}','open',2);
CREATE TABLE bandit_members (
    code TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    member INTEGER NOT NULL,
    PRIMARY KEY (code, token_hash),
    FOREIGN KEY(code) REFERENCES bandit_classes (code) ON DELETE CASCADE
);
INSERT INTO "bandit_members" VALUES('C3F4HK','e0cca2965509df678c8064f5e0b9076016fa752f88a6c749768db83479450cc5',1);
INSERT INTO "bandit_members" VALUES('C3F4HK','d2b1f1d83f0ad4f52dec8a1e2091f5c94ffad00ed3528362353fbe97aacd0187',2);
CREATE TABLE bandit_plays (
    code TEXT NOT NULL,
    activity INTEGER NOT NULL,
    member INTEGER NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (code, activity, member),
    FOREIGN KEY(code) REFERENCES bandit_classes (code) ON DELETE CASCADE
);
INSERT INTO "bandit_plays" VALUES('C3F4HK',1,1,'1231222222');
INSERT INTO "bandit_plays" VALUES('C3F4HK',1,2,'3321113333');
INSERT INTO "bandit_plays" VALUES('C3F4HK',2,2,'1233');
CREATE TABLE bandit_schema (
    id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (id)
);
INSERT INTO "bandit_schema" VALUES(1,1);
CREATE TABLE bandit_votes (
    code TEXT NOT NULL,
    activity INTEGER NOT NULL,
    round INTEGER NOT NULL,
    member INTEGER NOT NULL,
    choice INTEGER NOT NULL,
    PRIMARY KEY (code, activity, round, member),
    FOREIGN KEY(code) REFERENCES bandit_classes (code) ON DELETE CASCADE
);
INSERT INTO "bandit_votes" VALUES('C3F4HK',3,1,1,0);
INSERT INTO "bandit_votes" VALUES('C3F4HK',3,1,2,2);
INSERT INTO "bandit_votes" VALUES('C3F4HK',3,2,1,1);
