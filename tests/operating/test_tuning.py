import discord

from bot.process import tuning


async def test_expired_rate_limits_are_swept_once_a_minute_and_not_for_every_channel(monkeypatch):
    looked_at, seconds = [], 0
    monkeypatch.setattr(tuning, "monotonic", lambda: seconds)
    monkeypatch.setattr(discord.http.Ratelimit, "is_inactive", lambda bucket: looked_at.append(bucket))
    client = discord.Client(intents=discord.Intents.none())
    tuning.sweep_buckets_seldom(client)
    for channel in range(1000):
        client.http.get_ratelimit(str(channel))
    assert not looked_at

    seconds = tuning.BUCKET_SWEEP_SECONDS
    for channel in range(1000, 2000):
        client.http.get_ratelimit(str(channel))
    assert len(looked_at) == 1001
