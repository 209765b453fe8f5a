export const taskDrivingFacts = {};
