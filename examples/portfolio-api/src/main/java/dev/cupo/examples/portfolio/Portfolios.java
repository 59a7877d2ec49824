package dev.cupo.examples.portfolio;

import java.time.Duration;
import java.time.InstantSource;
import org.ehcache.Cache;
import org.ehcache.config.builders.CacheConfigurationBuilder;
import org.ehcache.config.builders.CacheManagerBuilder;
import org.ehcache.config.builders.ExpiryPolicyBuilder;
import org.ehcache.config.builders.ResourcePoolsBuilder;
import org.ehcache.impl.internal.TimeSourceConfiguration;

/** Remembers for a minute whether an account is a portfolio, so that its NIFs are not counted on each request. */
final class Portfolios {
    private final Directory directory;
    private final Cache<String, Boolean> answers;

    Portfolios(Directory directory, InstantSource clock) {
        this.directory = directory;
        this.answers = CacheManagerBuilder.newCacheManagerBuilder()
                .using(new TimeSourceConfiguration(clock::millis))
                .build(true)
                .createCache(
                        "portfolios",
                        CacheConfigurationBuilder.newCacheConfigurationBuilder(
                                        String.class, Boolean.class, ResourcePoolsBuilder.heap(10_000))
                                .withExpiry(ExpiryPolicyBuilder.timeToLiveExpiration(Duration.ofMinutes(1))));
    }

    boolean includes(String account) {
        Boolean answer = answers.get(account);
        if (answer == null) {
            answer = directory.isPortfolio(account);
            answers.put(account, answer);
        }
        return answer;
    }
}
