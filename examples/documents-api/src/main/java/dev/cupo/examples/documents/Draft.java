package dev.cupo.examples.documents;

/**
 * What a company sends to have a document issued.
 *
 * @param buyer a tax id
 */
public record Draft(String buyer, long total) {
    public Draft {
        ApiError.require(buyer, "buyer");
    }
}
