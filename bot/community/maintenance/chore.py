from bot.scheduler import Job


class Chore(Job):
    start = Job.wake
