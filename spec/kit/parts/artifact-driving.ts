export const artifactDrivingFacts = {};
