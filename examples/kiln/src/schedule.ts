export const hoursToReach = (celsius: number, perHour: number): number => Math.ceil(celsius / perHour);
